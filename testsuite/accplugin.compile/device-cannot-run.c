/* What a device cannot run is an error at its own line, also in a function that
   a region calls.  */

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

int elsewhere(int);
int counter;

static int factorial(int n)
{
    return n ? n * factorial(n - 1) : 1; /* { dg-error "'factorial' is called recursively" } */
}

static int next(void)
{
    return counter++; /* { dg-error "global or static variable 'counter'" } */
}

static int first(int count, ...)
{
    return count;
}

static void offloads(int *a)
{
#pragma acc update self(a[0:1])
}

void f(int n, int *a, int (*callback)(int))
{
#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        double scratch[n]; /* { dg-error "array of variable length" } */
        scratch[i] = a[i];
        a[i] = (int)scratch[i] + factorial(i) + next();
        printf("%d\n", i); /* { dg-error "'printf' and other output functions" } */
        assert(a[i] > 0); /* { dg-error "'assert' cannot run" } */
        a[i] = rand(); /* { dg-error "'rand' cannot be called on a device" } */
        a[i] += elsewhere(i); /* { dg-error "'elsewhere' cannot be called on a device" } */
        a[i] += callback(i); /* { dg-error "pointer to a function" } */
        a[i] += first(1, 2); /* { dg-error "variable number of arguments" } */
        a[i] += (int)((__int128)a[i] * a[i] * a[i] >> 64); /* { dg-error "128-bit integer" } */
        offloads(a); /* { dg-error "holds a compute or data directive" } */
        __asm__("nop"); /* { dg-error "inline assembly" } */
    }
}
