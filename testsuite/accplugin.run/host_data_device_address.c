/* host_data hands device addresses, including offsets into them, to a function that uses deviceptr. */
#include <stdio.h>
#include <stdlib.h>
#ifdef _OPENACC
#include <openacc.h>
#endif

static void transfer(double *to, const double *from, int count)
{
#pragma acc parallel loop deviceptr(to, from)
    for (int i = 0; i < count; i++)
        to[i] = from[i];
}

int main(void)
{
    int halo = 8, body = 100, n = body + 2 * halo, bad = 0;
    double *u = calloc(n, sizeof *u), *seen = NULL;
#pragma acc data copy(u[0:n])
    {
#pragma acc parallel loop present(u[0:n])
        for (int i = 0; i < body; i++)
            u[halo + i] = i + 1;
#pragma acc host_data use_device(u)
        {
            seen = u;
            transfer(u, u + body, halo);
            transfer(u + halo + body, u + halo, halo);
        }
#ifdef _OPENACC
        bad += seen != acc_deviceptr(u);
#else
        bad += seen != u;
#endif
    }
    for (int i = 0; i < n; i++)
        bad += u[i] != (i - halo + body) % body + 1;
    free(u);
    if (bad)
        printf("%d wrong values\n", bad);
    return bad != 0;
}
