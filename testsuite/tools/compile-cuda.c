/* Compiles each CUDA file on the command line to a cubin, for sm_90 or else TEST_CUDA_CAPABILITY,
   and prints what NVRTC has against
   it.  With --ptx it stops at unoptimised PTX, in a third of the time.  NVRTC is opened at run time,
   so that this builds without the CUDA toolkit.  */

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_NO_NVRTC = 77 };

static struct {
    int (*create)(void **program, const char *text, const char *name, int header_count,
                  const char *const *headers, const char *const *header_names);
    int (*compile)(void *program, int option_count, const char *const *options);
    int (*log_size)(void *program, size_t *size);
    int (*log)(void *program, char *log);
    int (*destroy)(void **program);
} nvrtc;

static _Noreturn void die(const char *what, const char *subject)
{
    fprintf(stderr, "compile-cuda: %s %s\n", what, subject);
    exit(EXIT_FAILURE);
}

static void *symbol(void *library, const char *name)
{
    void *address = dlsym(library, name);
    if (!address)
        die("NVRTC lacks", name);
    return address;
}

static bool load_nvrtc(void)
{
    static const char *const names[] = {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2",
                                        "libnvrtc.so"};
    void *library = NULL;
    /* The system's would otherwise hide an older one under CUDA_HOME.  */
    static const char *const folders[] = {"/lib64/", "/lib/", ""};
    const char *toolkit = getenv("CUDA_HOME");
    for (size_t folder = toolkit ? 0 : 2; folder < 3; folder++) {
        for (size_t i = 0; !library && i < sizeof names / sizeof *names; i++) {
            char path[FILENAME_MAX];
            snprintf(path, sizeof path, "%s%s%s", folder < 2 ? toolkit : "", folders[folder],
                     names[i]);
            library = dlopen(path, RTLD_NOW);
        }
    }
    if (!library)
        return false;
    nvrtc.create = symbol(library, "nvrtcCreateProgram");
    nvrtc.compile = symbol(library, "nvrtcCompileProgram");
    nvrtc.log_size = symbol(library, "nvrtcGetProgramLogSize");
    nvrtc.log = symbol(library, "nvrtcGetProgramLog");
    nvrtc.destroy = symbol(library, "nvrtcDestroyProgram");
    return true;
}

static char *read_text(const char *path)
{
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&text, &capacity, '\0', file) < 0)
        die("cannot read", path);
    fclose(file);
    return text;
}

static void print_log(void *program)
{
    size_t size = 0;
    nvrtc.log_size(program, &size);
    char *log = calloc(size + 1, 1);
    if (log && nvrtc.log(program, log) == 0)
        fputs(log, stderr);
    free(log);
}

static bool compiles(const char *path, bool stops_at_ptx)
{
    const char *capability = getenv("TEST_CUDA_CAPABILITY");
    char architecture[32];
    snprintf(architecture, sizeof architecture, "%s_%s", stops_at_ptx ? "compute" : "sm",
             capability ? capability : "90");
    const char *const options[] = {"--gpu-architecture", architecture, "--std=c++17",
                                   stops_at_ptx ? "--device-debug" : "-lineinfo",
                                   "--disable-warnings"};
    char *text = read_text(path);
    void *program;
    if (nvrtc.create(&program, text, path, 0, NULL, NULL) != 0)
        die("NVRTC refuses", path);
    bool ok = nvrtc.compile(program, sizeof options / sizeof *options, options) == 0;
    if (!ok)
        print_log(program);
    nvrtc.destroy(&program);
    free(text);
    return ok;
}

int main(int argc, char **argv)
{
    bool stops_at_ptx = argc > 1 && strcmp(argv[1], "--ptx") == 0;
    if (argc < 2 + stops_at_ptx)
        die("usage:", "compile-cuda [--ptx] FILE...");
    if (!load_nvrtc()) {
        fputs("compile-cuda: NVRTC was not found; set CUDA_HOME to its toolkit\n", stderr);
        return EXIT_NO_NVRTC;
    }
    bool ok = true;
    for (int i = 1 + stops_at_ptx; i < argc; i++)
        ok &= compiles(argv[i], stops_at_ptx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
