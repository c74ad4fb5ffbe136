/* Data that no clause names, from the allocator that the argument chooses.  */

#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 1000 };

/* Of plain-allocator.c.  */
void *plain_allocate(size_t size);
void *plain_grow(void *block, size_t size);
void plain_release(void *block);

int run(const char *way)
{
    int **place = malloc(sizeof *place), *a = malloc(N * sizeof *a), sum = 0;
    if (strcmp(way, "plain") == 0) {
        plain_release(a);
        a = plain_allocate(N * sizeof *a);
    }
    if (strcmp(way, "late") == 0)
        acc_set_device_type(acc_device_nvidia);
    if (strcmp(way, "grown") == 0)
        a = plain_grow(a, 1000 * N * sizeof *a);
    for (int i = 0; i < N; i++)
        a[i] = i * 7 % N;
    *place = a;
    int last = strcmp(way, "beyond") == 0 ? 4 * N : N - 1;
    if (strcmp(way, "clauses") == 0) {
#pragma acc enter data copyin(a[ : N])
    }
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i <= last; i++)
        sum += (*place)[(*place)[i] % N];
    plain_release(a);
    free(place);
    return sum != N * (N - 1) / 2;
}

int main(int count, char **arguments)
{
    return run(count > 1 ? arguments[1] : "");
}
