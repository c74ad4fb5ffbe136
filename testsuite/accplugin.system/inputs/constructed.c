/* A library that runs a kernel while it is loaded or unloaded.  MOMENT in the environment says when
   and how.  Built with PROGRAM, it is a program that loads and unloads LIBRARY.  With OTHER_FILE, it
   is a second file of the library.  */

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "../../accplugin.run/support/check.h"

#ifdef PROGRAM

int main(void)
{
    void *library = dlopen(getenv("LIBRARY"), RTLD_NOW);
    CHECK(library);
    void (*work)(void) = dlsym(library, "work");
    work();
    CHECK(dlclose(library) == 0);
}

#elif defined OTHER_FILE

void queue_another(void)
{
    static int value;
#pragma acc serial copyout(value) async(1)
    value = 1;
}

#else

#include <openacc.h>
#include <unistd.h>

void queue_another(void);

enum { N = 64 };

static int data[N];

static int is_moment(const char *name)
{
    return strcmp(getenv("MOMENT"), name) == 0;
}

static void fill(int async)
{
#pragma acc parallel loop copyout(data) async(async)
    for (int i = 0; i < N; i++)
        data[i] = i;
}

static void finish(void)
{
    acc_wait(1);
    CHECK_EACH(i, N, data[i], i);
    memset(data, 0, sizeof data);
}

__attribute__((constructor)) static void at_load(void)
{
    if (is_moment("load"))
        fill(acc_async_sync);
    if (is_moment("load-async") || is_moment("load-poll") || is_moment("load-two"))
        fill(1);
    if (is_moment("load-two")) {
        usleep(200000);
        queue_another();
    }
    if (is_moment("load-poll"))
        acc_wait_any(1, (int[]){1});
}

void work(void)
{
    if (is_moment("unload-again"))
        fill(1);
    if (!is_moment("unload"))
        finish();
}

__attribute__((destructor)) static void at_unload(void)
{
    if (is_moment("unload") || is_moment("unload-again")) {
        fill(1);
        finish();
    }
}

#endif
