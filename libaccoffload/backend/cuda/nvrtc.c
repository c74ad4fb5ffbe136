/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "backend/cuda/nvrtc.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

#include "backend/library.h"
#include "base/report.h"

typedef enum { NVRTC_SUCCESS = 0 } nvrtcResult;
typedef struct nvrtc_program *nvrtcProgram;

enum { OLDEST_MAJOR = 11, NEWEST_KNOWN_MAJOR = 13, NEWER_MAJORS_TRIED = 2 };

struct nvrtc {
#define NVRTC_FUNCTION(name, result, parameters) result(*name) parameters;
#include "backend/cuda/compiler.def"
#undef NVRTC_FUNCTION
};

static void check(const struct nvrtc *library, nvrtcResult status, const char *function)
{
    if (status != NVRTC_SUCCESS)
        fatal("%s failed with %s", function, library->GetErrorString(status));
}

#define NVRTC_CALL(library, name, ...) check(library, (library)->name(__VA_ARGS__), "nvrtc" #name)

/* Returns the newest architecture that LIBRARY knows and that is not above GPU, or 0.  */
static int nearest_architecture(const struct nvrtc *library, int gpu)
{
    int count, nearest = 0;
    NVRTC_CALL(library, GetNumSupportedArchs, &count);
    int *known = xcalloc((size_t)count, sizeof *known);
    NVRTC_CALL(library, GetSupportedArchs, known);
    for (int i = 0; i < count; i++)
        if (known[i] <= gpu && known[i] > nearest)
            nearest = known[i];
    free(known);
    return nearest;
}

/* NVRTC opens its builtins by their bare name, which works outside the loader's
   path only if they are loaded already.  If they are missing, its log says so.  */
static void preload_builtins(void *handle, const struct cuda_compiler *compiler)
{
    char folder[PATH_MAX];
    if (dlinfo(handle, RTLD_DI_ORIGIN, folder) != 0)
        return;
    char *path =
        xasprintf("%s/libnvrtc-builtins.so.%d.%d", folder, compiler->major, compiler->minor);
    dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    free(path);
}

struct choice {
    struct choice *next;
    struct cuda_target target;
    struct cuda_compiler compiler;
    struct nvrtc library;
};

/* Tries version MAJOR in the folder that ROOT and FOLDER spell.  One that is too new leaves its version
   in CHOICE.  */
static bool try_in(struct choice *choice, const char *root, const char *folder, int major)
{
    const struct symbol symbols[] = {
#define NVRTC_FUNCTION(name, result, parameters) {"nvrtc" #name, &choice->library.name, false},
#include "backend/cuda/compiler.def"
#undef NVRTC_FUNCTION
        {0},
    };
    char *path =
        xasprintf("%s%slibnvrtc.so.%d%s", root, folder, major, major == OLDEST_MAJOR ? ".2" : "");
    const char *why = NULL;
    void *handle = library_open(path, symbols, &why);
    free((void *)why);
    free(path);
    if (!handle)
        return false;
    struct cuda_compiler *compiler = &choice->compiler;
    NVRTC_CALL(&choice->library, Version, &compiler->major, &compiler->minor);
    compiler->architecture = nearest_architecture(&choice->library, choice->target.architecture);
    compiler->is_native = compiler->architecture == choice->target.architecture;
    if (!compiler->architecture || (!choice->target.driver_version && !compiler->is_native))
        return false;
    compiler->library = &choice->library;
    preload_builtins(handle, compiler);
    return true;
}

/* Tries each place in turn, from version NEWEST down to OLDEST.  An empty root is the loader's path.  */
static bool try_between(struct choice *choice, int oldest, int newest)
{
    const char *roots[] = {secure_getenv("CUDA_HOME"), secure_getenv("CUDA_PATH"), "",
                           "/usr/local/cuda"};
    for (const char **root = roots; root < roots + sizeof roots / sizeof *roots; root++)
        for (int major = newest; *root && major >= oldest; major--)
            if (**root ? try_in(choice, *root, "/lib64/", major) ||
                             try_in(choice, *root, "/lib/", major)
                       : try_in(choice, "", "", major))
                return true;
    return false;
}

/* A driver runs the code of its own major version and of older ones, so a newer NVRTC is the last
   resort.  */
static void choose(struct choice *choice)
{
    struct cuda_compiler *compiler = &choice->compiler;
    int driver =
        choice->target.driver_version ? choice->target.driver_version / 1000 : NEWEST_KNOWN_MAJOR;
    if (try_between(choice, OLDEST_MAJOR, driver) ||
        try_between(choice, driver + 1, driver + NEWER_MAJORS_TRIED))
        return;
    compiler->why_none =
        compiler->major
            ? xasprintf("NVRTC %d.%d does not support sm_%d; set CUDA_HOME to a toolkit that does",
                        compiler->major, compiler->minor, choice->target.architecture)
            : "libnvrtc was not found; install NVRTC 11.2 or later (Debian: libnvrtc11.2 or "
              "libnvrtc12), "
              "or set CUDA_HOME to its toolkit";
}

const struct cuda_compiler *nvrtc_for(struct cuda_target target)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct choice *choices;
    pthread_mutex_lock(&lock);
    struct choice *choice = choices;
    while (choice && (choice->target.architecture != target.architecture ||
                      choice->target.driver_version != target.driver_version))
        choice = choice->next;
    if (!choice) {
        choice = xcalloc(1, sizeof *choice);
        *choice = (struct choice){.next = choices, .target = target};
        choose(choices = choice);
    }
    pthread_mutex_unlock(&lock);
    return &choice->compiler;
}

static char *build_log(const struct nvrtc *library, nvrtcProgram program, nvrtcResult status)
{
    size_t size;
    NVRTC_CALL(library, GetProgramLogSize, program, &size);
    char *log = xcalloc(size + 1, 1);
    NVRTC_CALL(library, GetProgramLog, program, log);
    char *whole = xasprintf("%s:\n%s", library->GetErrorString(status), log);
    free(log);
    return whole;
}

static struct binary output_of(const struct cuda_compiler *compiler, nvrtcProgram program)
{
    const struct nvrtc *library = compiler->library;
    struct binary image;
    check(library,
          (compiler->is_native ? library->GetCUBINSize : library->GetPTXSize)(program, &image.size),
          "measuring NVRTC's output");
    image.data = xcalloc(image.size, 1);
    check(library,
          (compiler->is_native ? library->GetCUBIN : library->GetPTX)(program, (char *)image.data),
          "reading NVRTC's output");
    return image;
}

struct binary nvrtc_compile(const struct cuda_compiler *compiler, const char *text,
                            const char *name, const char *const *options, char **log)
{
    const struct nvrtc *library = compiler->library;
    int count = 0;
    while (options[count])
        count++;
    const char *all[count + 1];
    all[0] = xasprintf("--gpu-architecture=%s_%d", compiler->is_native ? "sm" : "compute",
                       compiler->architecture);
    for (int i = 0; i < count; i++)
        all[i + 1] = options[i];
    nvrtcProgram program;
    NVRTC_CALL(library, CreateProgram, &program, text, name, 0, NULL, NULL);
    nvrtcResult status = library->CompileProgram(program, count + 1, all);
    struct binary image = {0};
    if (status == NVRTC_SUCCESS)
        image = output_of(compiler, program);
    else
        *log = build_log(library, program, status);
    NVRTC_CALL(library, DestroyProgram, &program);
    free((void *)all[0]);
    return image;
}
