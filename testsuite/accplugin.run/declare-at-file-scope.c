/* Declared globals are on the device for the whole program, where routines reach them.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { N = 8 };

static int primes[4] = {2, 3, 5, 7};
int offset;
static int resident[N], linked[N], *raw, *heap;
static struct {
    char tag;
    double scale;
} settings = {'s', 0.5};
#pragma acc declare copyin(primes, settings) create(offset, heap) device_resident(resident)
#pragma acc declare link(linked) deviceptr(raw)

#pragma acc routine seq
static int shifted_prime(int i)
{
    return primes[i % 4] + offset + (int)(settings.scale * 2);
}

#pragma acc routine seq nohost
static int swap_resident(int i, int value)
{
    int old = resident[i];
    resident[i] = value;
    return old;
}

#pragma acc routine seq
static void bump_linked(int i)
{
    linked[i]++;
}

#pragma acc routine seq
static void through_pointers(int i)
{
    raw[i] = heap[i] * 2;
}

static void copied_and_created(void)
{
    int out[N];
    CHECK(acc_is_present(primes, sizeof primes) && acc_is_present(&offset, sizeof offset));
    offset = 10;
#pragma acc update device(offset)
    offset = primes[0] = -1;
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++)
        out[i] = shifted_prime(i);
#pragma acc update self(primes)
    CHECK(primes[0] == 2);
    CHECK_EACH(i, N, out[i], primes[i % 4] + 11);

    /* The region's scalar is the declared one, and no private copy.  */
#pragma acc serial
    offset += 5;
#pragma acc exit data finalize delete (offset)
#pragma acc update self(offset)
    CHECK_EQUAL(offset, 15);
}

static void resident_between_regions(void)
{
    int out[N];
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        resident[i] = i * i;
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++)
        out[i] = swap_resident(i, 0);
    CHECK_EACH(i, N, out[i], i * i);
}

static void linked_while_mapped(void)
{
    for (int round = 1; round <= 2; round++) {
        CHECK(!acc_is_present(linked, sizeof linked));
#pragma acc parallel loop copy(linked)
        for (int i = 0; i < N; i++)
            bump_linked(i);
        CHECK_EACH(i, N, linked[i], round);
        /* Takes the freed memory, so that the next copy lies elsewhere.  */
        if (!raw)
            raw = acc_malloc(sizeof linked);
    }
}

static void pointers(void)
{
    int out[N];
    heap = sequence(N, 1, 1);
#pragma acc parallel loop copyin(heap[0:N])
    for (int i = 0; i < N; i++)
        through_pointers(i);
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++)
        out[i] = raw[i];
    CHECK_EACH(i, N, out[i], 2 * (i + 1));
    free(heap);
    acc_free(raw);
}

int main(void)
{
    copied_and_created();
    resident_between_regions();
    linked_while_mapped();
    pointers();
}
