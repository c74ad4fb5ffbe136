/* An OpenCL layer that makes PoCL's device one on which a host address is a fault.  It keeps all
   device memory in one range of addresses, and adds accesses.cl to each kernel text.  */

#define CL_TARGET_OPENCL_VERSION 300

#include <CL/cl_layer.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* Far from the program, its heap, the libraries and the sanitizers' shadows.  */
static const uintptr_t memory_start = 0x200000000000, memory_size = 0x10000000000;

enum { PAGE = 4096, ALIGNMENT = 128, JUNK = 0xa5, MOST_JUNK = 1 << 20, FAULT_STATUS = 99 };

/* The assembler embeds the file, as a string.  */
__asm__(".pushsection .rodata\naccesses: .incbin \"" STRICT_ACCESSES "\"\n.byte 0\n.popsection");
extern const char accesses[] __attribute__((visibility("hidden")));

static const cl_icd_dispatch *driver;
static cl_icd_dispatch layer;
static struct sigaction earlier_action;

static _Noreturn void stop(const char *message, int status)
{
    _exit(write(STDERR_FILENO, message, strlen(message)) < 0 ? EXIT_FAILURE : status);
}

/* Addresses are never used again, so a stale one faults too.  An allocation ends at a page that
   faults, to within its alignment.  Its length is kept just before it.  */
static void *allocate(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    static atomic_uintptr_t used = PAGE;

    /* The driver knows which requests to refuse.  */
    void *trial = driver->clSVMAlloc(context, flags, size, alignment);
    if (!trial)
        return NULL;
    driver->clSVMFree(context, trial);

    size_t padded = roundup(size, MAX(alignment, ALIGNMENT));
    size_t length = roundup(padded + sizeof length, PAGE);
    uintptr_t offset = atomic_fetch_add(&used, length + PAGE);
    char *pages = (char *)(memory_start + offset);
    if (offset + length >= memory_size || mprotect(pages, length, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    char *block = pages + length - padded;
    memcpy(block - sizeof length, &length, sizeof length);
    /* Zeros would hide a copy that was never made.  */
    memset(block, JUNK, MIN(padded, MOST_JUNK));
    return block;
}

static bool forbid(uintptr_t start, size_t length, int placement)
{
    return mmap((void *)start, length, PROT_NONE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0) == (void *)start;
}

static void release(cl_context context, void *block)
{
    (void)context;
    if (!block)
        return;
    const size_t *length = (size_t *)block - 1;
    if (!forbid((uintptr_t)length / PAGE * PAGE, *length, MAP_FIXED))
        stop("strict device: cannot release memory\n", EXIT_FAILURE);
}

static void explain_fault(int number, siginfo_t *info, void *context)
{
    (void)context;
    uintptr_t offset = (uintptr_t)info->si_addr - memory_start;
    if (offset < PAGE)
        stop("strict device: a kernel used an address that is not the device's\n", FAULT_STATUS);
    if (offset < memory_size)
        stop("strict device: an access lies outside every allocation\n", FAULT_STATUS);
    /* The instruction faults again, for whoever was there before.  */
    sigaction(number, &earlier_action, NULL);
}

/* Only the text of a region has the macros.  Any other stays as it is.  */
static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    const char *place = count == 1 && !lengths ? strstr(*strings, "#define ACC_REPEAT ") : NULL;
    if (!place)
        return driver->clCreateProgramWithSource(context, count, strings, lengths, status);
    char range[100];
    snprintf(range, sizeof range, "#define STRICT_START %#lxUL\n#define STRICT_SIZE %#lxUL\n",
             memory_start, memory_size);
    const char *parts[] = {*strings, range, accesses, place};
    const size_t sizes[] = {(size_t)(place - *strings), 0, 0, 0};
    return driver->clCreateProgramWithSource(context, 4, parts, sizes, status);
}

/* LLVM sets handlers of its own as it starts, so this one comes after a build.  */
static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    static atomic_flag is_watching = ATOMIC_FLAG_INIT;
    cl_int status = driver->clBuildProgram(program, count, devices, options, notify, data);
    struct sigaction action = {.sa_sigaction = explain_fault, .sa_flags = SA_SIGINFO};
    if (!atomic_flag_test_and_set(&is_watching))
        sigaction(SIGSEGV, &action, &earlier_action);
    return status;
}

/* For a binary PoCL compiles every kernel, also those that never run.  */
static cl_int describe_program(cl_program program, cl_program_info property, size_t size,
                               void *value, size_t *needed)
{
    if (property == CL_PROGRAM_BINARY_SIZES)
        return CL_INVALID_OPERATION;
    return driver->clGetProgramInfo(program, property, size, value, needed);
}

static cl_int answer(const void *result, size_t length, size_t size, void *value, size_t *needed)
{
    if (value && size < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, result, length);
    if (needed)
        *needed = length;
    return CL_SUCCESS;
}

/* What the device says for PROPERTY if STRICT_GPU_LACKS makes it a GPU without something, or null.  */
static const void *poorer_answer(cl_device_info property, size_t *length)
{
    static const cl_bitfield none = 0, gpu = CL_DEVICE_TYPE_GPU;
    static const struct {
        const char *lack;
        cl_device_info property;
        const void *value;
        size_t length;
    } rows[] = {{NULL, CL_DEVICE_TYPE, &gpu, sizeof gpu},
                {"fp64", CL_DEVICE_DOUBLE_FP_CONFIG, &none, sizeof none},
                {"svm", CL_DEVICE_SVM_CAPABILITIES, &none, sizeof none},
                {"atomic64", CL_DEVICE_EXTENSIONS, "cl_khr_fp64", sizeof "cl_khr_fp64"},
                {"1.2", CL_DEVICE_VERSION, "OpenCL 1.1 ", sizeof "OpenCL 1.1 "}};
    const char *lack = getenv("STRICT_GPU_LACKS");
    for (size_t i = 0; lack && i < sizeof rows / sizeof *rows; i++) {
        if (rows[i].property == property && (!rows[i].lack || strcmp(rows[i].lack, lack) == 0)) {
            *length = rows[i].length;
            return rows[i].value;
        }
    }
    return NULL;
}

/* The name proves that the layer is there, and keeps the plain device's cached binaries out.  */
static cl_int describe_device(cl_device_id device, cl_device_info property, size_t size,
                              void *value, size_t *needed)
{
    static const char name[] = "strict";
    size_t length = sizeof name;
    const void *result = property == CL_DEVICE_NAME ? name : poorer_answer(property, &length);
    return result ? answer(result, length, size, value, needed)
                  : driver->clGetDeviceInfo(device, property, size, value, needed);
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    if (!forbid(memory_start, memory_size, 0))
        stop("strict device: its range of addresses is taken\n", EXIT_FAILURE);
    driver = target_dispatch;
    *num_entries_ret = MIN(num_entries, sizeof layer / sizeof(void *));
    memcpy(&layer, driver, *num_entries_ret * sizeof(void *));
    layer.clSVMAlloc = allocate;
    layer.clSVMFree = release;
    layer.clCreateProgramWithSource = create_program;
    layer.clBuildProgram = build_program;
    layer.clGetProgramInfo = describe_program;
    layer.clGetDeviceInfo = describe_device;
    *layer_dispatch_ret = &layer;
    return CL_SUCCESS;
}
