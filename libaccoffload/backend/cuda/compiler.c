/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "backend/cuda/compiler.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/report.h"

enum { MOST_THREADS = 8 };

/* NVRTC 11 would take the text for C++14.  */
static const char standard[] = "--std=c++17";

static const char *contraction_of(const struct kernel_text *text)
{
    return text->is_unfused ? "--fmad=false" : "--fmad=true";
}

static struct binary compile(const struct cuda_compiler *compiler, const struct kernel_text *text,
                             char **log)
{
    const char *options[] = {standard, contraction_of(text), "-w", "-lineinfo", NULL};
    return nvrtc_compile(compiler, text->source, "kernels.cu", options, log);
}

static const struct cuda_compiler *require_compiler(struct cuda_target target)
{
    const struct cuda_compiler *compiler = nvrtc_for(target);
    if (!compiler->library)
        fatal_as(acc_error_device_init, "kernels for this NVIDIA GPU cannot be built: %s",
                 compiler->why_none);
    return compiler;
}

/* Of the threads and processes that want one text, one compiles it.  The others wait for that, or
   return nothing unless they MUST have it.  */
static struct binary load_or_compile(const struct kernel_text *text, struct cuda_target target,
                                     bool must, char **log)
{
    const struct cuda_compiler *compiler = require_compiler(target);
    char *key =
        xasprintf("cuda\ndriver %d\nnvrtc %d.%d\n%s %d %s %s -lineinfo\n%s", target.driver_version,
                  compiler->major, compiler->minor, compiler->is_native ? "cubin" : "ptx",
                  compiler->architecture, standard, contraction_of(text), text->source);
    struct binary image = cache_load(key);
    int claim = image.data ? -1 : cache_claim(key, must);
    if (!image.data && claim >= 0)
        image = cache_load(key);
    if (!image.data && (must || claim >= 0)) {
        image = compile(compiler, text, log);
        cache_store(key, image);
        if (text->was_compiled)
            *text->was_compiled = true;
    }
    cache_release(claim);
    free(key);
    return image;
}

struct binary cuda_compile(const struct kernel_text *text, struct cuda_target target)
{
    char *log = NULL;
    struct binary image = load_or_compile(text, target, true, &log);
    if (!image.data)
        fatal("the kernels of %s failed to build with %s", text->file, log);
    return image;
}

struct binary cuda_compile_cubin(const struct kernel_text *text, int architecture, const char **why)
{
    const struct cuda_compiler *compiler = nvrtc_for((struct cuda_target){architecture, 0});
    char *log = NULL;
    struct binary image = compiler->library ? compile(compiler, text, &log) : (struct binary){0};
    *why = log ? log : compiler->why_none;
    return image;
}

struct binary cuda_compile_source(const struct kernel_source *source, struct cuda_target target)
{
    int given = 0, count = 0;
    bool has_standard = false;
    for (; source->options[given]; given++)
        has_standard |=
            strncmp(source->options[given] + strspn(source->options[given], "-"), "std", 3) == 0;
    char *folder = source->folder ? xasprintf("--include-path=%s", source->folder) : NULL,
         *log = NULL;
    const char *options[given + 3];
    if (folder)
        options[count++] = folder;
    if (!has_standard)
        options[count++] = standard;
    memcpy(options + count, source->options, (size_t)(given + 1) * sizeof *options);
    struct binary image =
        nvrtc_compile(require_compiler(target), source->code, source->name, options, &log);
    if (!image.data)
        fatal("the kernels of %s failed to build with %s", source->name, log);
    free(folder);
    return image;
}

/* Building ahead.  A text that fails here is left for its launch to report.  */

static struct {
    pthread_mutex_t lock;
    struct kernel_text *texts;
    size_t count;
    atomic_size_t next;
    struct cuda_target target;
    pthread_t threads[MOST_THREADS];
    int thread_count;
} ahead = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void *build_some(void *unused)
{
    for (size_t i; (i = ahead.next++) < ahead.count;) {
        char *log = NULL;
        free(load_or_compile(&ahead.texts[i], ahead.target, false, &log).data);
        free(log);
    }
    return unused;
}

static void end_threads(void)
{
    ahead.next = ahead.count;
    while (ahead.thread_count)
        pthread_join(ahead.threads[--ahead.thread_count], NULL);
    for (size_t i = 0; i < ahead.count; i++)
        free((void *)ahead.texts[i].source);
    free(ahead.texts);
    ahead.texts = NULL;
    ahead.next = ahead.count = 0;
}

void cuda_build_ahead(struct kernel_text *texts, size_t count, struct cuda_target target)
{
    pthread_mutex_lock(&ahead.lock);
    end_threads();
    ahead.texts = texts;
    ahead.count = count;
    ahead.target = target;
    cpu_set_t own = {0};
    sched_getaffinity(0, sizeof own, &own);
    int wanted = MIN(MAX(CPU_COUNT(&own) - 1, 1), (int)MIN(count, MOST_THREADS));
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (ahead.thread_count < wanted &&
           pthread_create(&ahead.threads[ahead.thread_count], NULL, build_some, NULL) == 0)
        ahead.thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_mutex_unlock(&ahead.lock);
}

void cuda_stop_building(void)
{
    pthread_mutex_lock(&ahead.lock);
    end_threads();
    pthread_mutex_unlock(&ahead.lock);
}
