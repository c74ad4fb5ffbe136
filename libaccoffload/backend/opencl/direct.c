/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Hand-written OpenCL C.  It is built from its text in every run: only then does a driver have to
   describe the parameters, and the text may include files that the cache knows nothing of.  */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backend/opencl/opencl.h"
#include "base/report.h"

enum { NO_PARAMETER = -1 };

struct opencl_direct_kernel {
    cl_kernel kernel;
    int local_at; /* the parameter for shared memory, or NO_PARAMETER */
    uint64_t allocation_changes;
};

/* So that the compiler's messages name the user's file.  */
static void put_line_directive(FILE *out, const char *name)
{
    fputs("#line 1 \"", out);
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        fprintf(out, *c < ' ' || strchr("\"\\?", *c) ? "\\%03o" : "%c", *c);
    fputs("\"\n", out);
}

/* Drivers disagree on how to quote in options, so a folder that would need it is named by a
   descriptor.  Returns that, to be closed after the build, or -1.  */
static int put_folder(FILE *options, const char *folder)
{
    if (!strpbrk(folder, " \t\r\n\"'\\")) {
        fprintf(options, " -I%s", folder);
        return -1;
    }
    int descriptor = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0)
        fprintf(options, " -I/proc/self/fd/%d", descriptor);
    return descriptor;
}

/* For the same reason, a macro of the options goes into the text.  */
static void put_macro(FILE *text, const char *definition)
{
    int length = (int)strcspn(definition, "=");
    fprintf(text, "#define %.*s %s\n", length, definition,
            definition[length] ? definition + length + 1 : "1");
}

/* Builds the text of SOURCE between BEFORE and AFTER.  */
static cl_program compile(struct opencl_context *context, const struct kernel_source *source,
                          const char *before, const char *after)
{
    size_t word_count = 0, folder_count = 0;
    while (source->options[word_count])
        word_count++;
    int folders[word_count + 1];
    char *text, *options;
    FILE *to_options = xopen_memstream(&options), *to_text = xopen_memstream(&text);
    fprintf(to_options, "%s -cl-kernel-arg-info", opencl_build_options(context));
    if (source->folder)
        folders[folder_count++] = put_folder(to_options, source->folder);
    for (const char *const *word = source->options; *word; word++) {
        bool is_folder = strncmp(*word, "-I", 2) == 0, is_macro = strncmp(*word, "-D", 2) == 0;
        if ((!is_folder && !is_macro) || (!word[0][2] && !word[1])) {
            fprintf(to_options, " %s", *word);
            continue;
        }
        const char *value = word[0][2] ? *word + 2 : *++word;
        if (is_folder)
            folders[folder_count++] = put_folder(to_options, value);
        else
            put_macro(to_text, value);
    }
    fputs(before, to_text);
    put_line_directive(to_text, source->name);
    fprintf(to_text, "%s\n\n%s", source->code, after);
    fclose(to_options);
    fclose(to_text);
    cl_program program = opencl_compile(context, text, options, source->name);
    for (size_t i = 0; i < folder_count; i++)
        if (folders[i] >= 0)
            close(folders[i]);
    free(text);
    free(options);
    return program;
}

static void *build(void *context, const struct kernel_source *source)
{
    return source->format == acc_kernel_opencl_c ? compile(context, source, "", "") : NULL;
}

static char *argument_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info which)
{
    size_t size;
    OPENCL_CALL(GetKernelArgInfo, kernel, index, which, 0, NULL, &size);
    char *text = xcalloc(size + 1, 1);
    OPENCL_CALL(GetKernelArgInfo, kernel, index, which, size, text, NULL);
    return text;
}

static cl_kernel_arg_address_qualifier address_space(cl_kernel kernel, cl_uint index)
{
    cl_kernel_arg_address_qualifier space;
    OPENCL_CALL(GetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                &space, NULL);
    return space;
}

/* The type that NAME stands for without its star, if it is a single number of the language.  */
static struct accrt_type number_type(const char *name)
{
    static const struct {
        const char *name;
        enum accrt_type_kind kind;
        int size;
    } types[] = {{"short", ACCRT_SIGNED, 2}, {"ushort", ACCRT_UNSIGNED, 2},
                 {"int", ACCRT_SIGNED, 4},   {"uint", ACCRT_UNSIGNED, 4},
                 {"long", ACCRT_SIGNED, 8},  {"ulong", ACCRT_UNSIGNED, 8},
                 {"float", ACCRT_REAL, 4},   {"double", ACCRT_REAL, 8}};
    size_t length = strcspn(name, " *");
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strlen(types[i].name) == length && strncmp(name, types[i].name, length) == 0)
            return (struct accrt_type){.kind = types[i].kind, .size = types[i].size};
    return (struct accrt_type){.kind = ACCRT_OPAQUE};
}

static struct parameter describe_parameter(cl_kernel kernel, cl_uint index)
{
    char *type = argument_text(kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    char *name = argument_text(kernel, index, CL_KERNEL_ARG_NAME);
    struct parameter parameter = {.type = number_type(type),
                                  .declaration = xasprintf("%s %s", type, name)};
    cl_kernel_arg_access_qualifier access;
    OPENCL_CALL(GetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access,
                &access, NULL);
    cl_kernel_arg_address_qualifier space = address_space(kernel, index);
    if (access != CL_KERNEL_ARG_ACCESS_NONE || strcmp(type, "sampler_t") == 0 ||
        space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        parameter.role = PARAMETER_UNUSABLE;
    else
        parameter.role =
            space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? PARAMETER_VALUE : PARAMETER_POINTER;
    free(type);
    free(name);
    return parameter;
}

static void describe_limits(const struct opencl_context *context, cl_kernel native,
                            struct direct_kernel *kernel)
{
    size_t most_block[DIMENSION_LIMIT];
    cl_ulong total, used;
    OPENCL_CALL(GetDeviceInfo, context->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof most_block,
                most_block, NULL);
    OPENCL_CALL(GetDeviceInfo, context->device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof total, &total,
                NULL);
    OPENCL_CALL(GetKernelWorkGroupInfo, native, context->device, CL_KERNEL_LOCAL_MEM_SIZE,
                sizeof used, &used, NULL);
    OPENCL_CALL(GetKernelWorkGroupInfo, native, context->device, CL_KERNEL_WORK_GROUP_SIZE,
                sizeof kernel->most_threads, &kernel->most_threads, NULL);
    OPENCL_CALL(GetKernelWorkGroupInfo, native, context->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                sizeof kernel->required_block, kernel->required_block, NULL);
    kernel->most_shared_bytes = total > used ? total - used : 0;
    for (int i = 0; i < DIRECT_DIMENSIONS; i++) {
        kernel->most_block[i] = most_block[i];
        kernel->most_grid[i] = context->info->max_gangs;
    }
}

/* A buffer is passed from its start, and a part of one must be aligned far more than data is.  So
   without shared virtual memory, a kernel around ORIGINAL takes an offset after each buffer.  */
static cl_kernel with_offsets(struct opencl_context *context, const struct kernel_source *source,
                              const char *name, cl_kernel original, cl_uint count)
{
    char *after, *arguments, *before = xasprintf("#define %s %s_acc_body\n", name, name);
    FILE *head = xopen_memstream(&after), *call = xopen_memstream(&arguments);
    fprintf(head, "#undef %s\n__kernel void %s(", name, name);
    for (cl_uint i = 0; i < count; i++) {
        char *type = argument_text(original, i, CL_KERNEL_ARG_TYPE_NAME);
        cl_kernel_arg_address_qualifier space = address_space(original, i);
        const char *shared = space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "__constant" : "__global";
        fputs(i ? ", " : "", head);
        fputs(i ? ", " : "", call);
        if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE || space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
            fprintf(head, "%s%s acc_%u", space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "__local " : "",
                    type, i);
            fprintf(call, "acc_%u", i);
        } else {
            fprintf(head, "%s char *acc_%u, ulong acc_offset_%u", shared, i, i);
            fprintf(call, "(%s void *)(acc_%u + acc_offset_%u)", shared, i, i);
        }
        free(type);
    }
    fclose(call);
    fprintf(head, ")\n{\n    %s_acc_body(%s);\n}\n", name, arguments);
    fclose(head);
    cl_program program = compile(context, source, before, after);
    cl_int status;
    cl_kernel kernel = cl.CreateKernel(program, name, &status);
    opencl_check(status, "clCreateKernel");
    OPENCL_CALL(ReleaseProgram, program);
    OPENCL_CALL(ReleaseKernel, original);
    free(before);
    free(after);
    free(arguments);
    return kernel;
}

static bool find(void *handle, void *program, const struct kernel_source *source,
                 const struct accrt_direct *wanted, struct direct_kernel *kernel)
{
    struct opencl_context *context = handle;
    cl_int status;
    cl_kernel native = cl.CreateKernel(program, wanted->name, &status);
    if (status == CL_INVALID_KERNEL_NAME)
        return false;
    opencl_check(status, "clCreateKernel");
    cl_uint count;
    OPENCL_CALL(GetKernelInfo, native, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    struct opencl_direct_kernel *own = kernel->handle = xcalloc(1, sizeof *own);
    own->local_at = NO_PARAMETER;
    kernel->parameters = xcalloc(count + 1, sizeof *kernel->parameters);
    for (cl_uint i = 0; i < count; i++) {
        if (own->local_at == NO_PARAMETER &&
            address_space(native, i) == CL_KERNEL_ARG_ADDRESS_LOCAL) {
            own->local_at = (int)i;
            continue;
        }
        struct parameter parameter = describe_parameter(native, i);
        if (parameter.role == PARAMETER_UNUSABLE)
            fatal_as(
                acc_error_invalid_argument,
                "the kernel '%s' of %s has the parameter '%s', but a launch passes only values, "
                "global and constant pointers, and one local pointer",
                wanted->name, source->name, parameter.declaration);
        kernel->parameters[kernel->parameter_count++] = parameter;
    }
    kernel->needs_shared = own->local_at != NO_PARAMETER;
    describe_limits(context, native, kernel);
    own->kernel =
        context->has_svm ? native : with_offsets(context, source, wanted->name, native, count);
    return true;
}

static void destroy(void *handle)
{
    struct opencl_direct_kernel *own = handle;
    OPENCL_CALL(ReleaseKernel, own->kernel);
    free(own);
}

/* Sets the parameters from *NEXT on that stand for ADDRESS.  */
static void set_pointer(struct opencl_context *context, cl_kernel kernel, cl_uint *next,
                        uintptr_t address)
{
    if (context->has_svm) {
        OPENCL_CALL(SetKernelArgSVMPointer, kernel, (*next)++, (const void *)address);
        return;
    }
    /* It may point just past its allocation.  */
    bool is_end = address && !opencl_is_device_address(context, address) &&
                  opencl_is_device_address(context, address - 1);
    struct opencl_location location =
        address ? opencl_locate(context, address - is_end) : (struct opencl_location){0};
    cl_ulong offset = location.offset + is_end;
    OPENCL_CALL(SetKernelArg, kernel, (*next)++, sizeof(cl_mem), &location.buffer);
    OPENCL_CALL(SetKernelArg, kernel, (*next)++, sizeof offset, &offset);
}

static void set_value(const struct direct_launch *launch, size_t index, cl_uint *next)
{
    const struct opencl_direct_kernel *own = launch->kernel->handle;
    const struct direct_argument *argument = &launch->arguments[index];
    cl_int status = cl.SetKernelArg(own->kernel, (*next)++, argument->size, argument->bytes);
    if (status == CL_INVALID_ARG_SIZE)
        fatal_as(
            acc_error_invalid_argument,
            "parameter %zu of '%s' has %zu bytes in the prototype, which is not the size of the "
            "kernel's '%s'",
            index + 1, launch->name, argument->size, launch->kernel->parameters[index].declaration);
    opencl_check(status, "clSetKernelArg");
}

static void launch_kernel(void *handle, const struct direct_launch *launch)
{
    struct opencl_queue *queue = handle;
    struct opencl_direct_kernel *own = launch->kernel->handle;
    opencl_declare_allocations(queue->context, own->kernel, &own->allocation_changes);
    cl_uint next = 0;
    for (size_t i = 0; i <= launch->argument_count; i++) {
        if ((int)i == own->local_at)
            OPENCL_CALL(SetKernelArg, own->kernel, next++, launch->shared_bytes, NULL);
        if (i == launch->argument_count)
            break;
        if (launch->kernel->parameters[i].role == PARAMETER_POINTER)
            set_pointer(queue->context, own->kernel, &next,
                        *(const uintptr_t *)launch->arguments[i].bytes);
        else
            set_value(launch, i, &next);
    }
    size_t threads[DIRECT_DIMENSIONS];
    for (int i = 0; i < DIRECT_DIMENSIONS; i++)
        threads[i] = launch->grid[i] * launch->block[i];
    opencl_expect_any_kernel();
    cl_uint rank = threads[2] > 1 ? 3 : threads[1] > 1 ? 2 : 1;
    OPENCL_CALL(EnqueueNDRangeKernel, queue->queue, own->kernel, rank, NULL, threads, launch->block,
                0, NULL, opencl_next_event(queue));
}

const struct direct_operations opencl_direct = {
    .formats = "OpenCL C",
    .build = build,
    .destroy_program = opencl_program_destroy,
    .find = find,
    .destroy = destroy,
    .launch = launch_kernel,
};
