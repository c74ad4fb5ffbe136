/* accinfo: lists the devices that a program would find here, and says what the other types lack.  */

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "backend/cuda/table.h"
#include "backend/host/table.h"
#include "backend/opencl/table.h"
#include "base/report.h"
#include "base/settings.h"
#include "base/units.h"
#include "device/selection.h"

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: accinfo\n"
    "Lists the OpenACC devices of this machine, marks the one that programs use by default,\n"
    "and says what to install for a type that has none.  Under mpirun or srun, it also says which\n"
    "device each rank gets.\n"
    "\n"
    "  --help     print this text\n"
    "  --version  print the version\n";

static const struct family {
    const struct backend *backend;
    const char *remedy;
    const char *probe; /* a kernel to build, if the compiler comes apart from the driver */
} families[] = {
    {&cuda_backend,
     "For an NVIDIA GPU, install its driver (Debian: nvidia-driver and libcuda1) and "
     "NVRTC 11.2 or later.",
     "extern \"C\" __global__ void nothing() {}\n"},
    {&opencl_backend,
     "Install ocl-icd-libopencl1 and your device's OpenCL driver; "
     "pocl-opencl-icd serves any CPU.",
     NULL},
    {&multicore_backend, "Install libgomp1.", NULL},
    {&host_backend, NULL, NULL},
};

static void read_arguments(int count, char **arguments)
{
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, 'v'}, {0}};
    int option = getopt_long(count, arguments, "h", options, NULL);
    if (option == -1 && optind == count)
        return;
    if (option == 'h' || option == 'v') {
        fputs(option == 'h' ? usage : "accinfo " ACCOFFLOAD_VERSION "\n", stdout);
        exit(EXIT_SUCCESS);
    }
    fputs(usage, stderr);
    exit(EXIT_USAGE);
}

static void print_device(const struct device *device, bool is_default)
{
    const struct device_info *info = &device->info;
    printf("%-12s %s%s\n", device->label, info->name, is_default ? "  [default]" : "");
    printf("%13s%s; %s\n%13s%.1f GiB", "", info->vendor, info->driver, "",
           (double)info->memory / (1 << 30));
    if (device->backend->runs_on_host) {
        size_t threads = device->backend->team_size ? device->backend->team_size() : 1;
        printf(" shared with the host, %zu thread%s\n", threads, threads == 1 ? "" : "s");
        return;
    }
    printf(", %zu compute units, %s schedule, %s double precision\n", info->compute_units,
           info->schedule == ACCRT_SCHEDULE_CPU ? "cpu" : "gpu", info->fp64 ? "with" : "without");
}

static void print_family(const struct family *family, const struct device *chosen)
{
    acc_device_t type = family->backend->type;
    for (int number = 0; number < selection_count(type); number++)
        print_device(selection_find(type, number), selection_find(type, number) == chosen);
    if (selection_count(type) > 0)
        return;
    const char *why;
    family->backend->discover(&why);
    printf("%-12s not available: %s\n%13s%s\n", device_type_name(type), why, "", family->remedy);
}

static void print_rank(const struct device *chosen)
{
    const struct local_ranks *ranks = &settings()->ranks;
    if (!ranks->variable)
        return;
    printf("\nLocal rank %d, by %s, uses %s%s.\n", ranks->own, ranks->variable, chosen->label,
           settings()->device_number < 0 ? "" : " because ACC_DEVICE_NUM is set");
}

/* A GPU that was asked for may have no NVRTC, or a broken one.  The runtime's own message says so.  */
static void try_compiler(struct device *device, const char *probe)
{
    struct kernel_text text = {.file = "accinfo", .source = probe};
    device_lock(device);
    device->backend->program_destroy(device->backend->build(device->context, &text));
    device_unlock(device);
}

int main(int count, char **arguments)
{
    read_arguments(count, arguments);
    place_set_routine("accinfo");
    /* The default device depends on the program.  This stands for one with no special needs.  */
    static const struct accrt_unit unit = {.region_count = 1};
    units_add(&unit);
    const struct device *chosen = selection_find(acc_device_default, DEVICE_SELECTED);
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        print_family(&families[i], chosen);
    /* This stops with a program's message if the environment asks for an absent device.  */
    struct device *current = selection_current();
    print_rank(current);
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (families[i].backend == current->backend && families[i].probe)
            try_compiler(current, families[i].probe);
}
