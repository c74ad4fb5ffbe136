/* The accelerations of 4096 bodies, over all pairs: arithmetic, square roots and divisions.  */

#include "bench.h"

#define SOFTENING 1e-3

__attribute__((noipa)) static void accelerate(int n, const double *x, const double *y,
                                              const double *z, const double *mass, double *ax,
                                              double *ay, double *az)
{
#pragma acc parallel loop present(x[0:n], y[0:n], z[0:n], mass[0:n], ax[0:n], ay[0:n], az[0:n])
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double sx = 0, sy = 0, sz = 0;
#pragma acc loop reduction(+:sx, sy, sz)
#pragma omp simd reduction(+:sx, sy, sz)
        for (int j = 0; j < n; j++) {
            double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
            double square = dx * dx + dy * dy + dz * dz + SOFTENING;
            double pull = mass[j] / (square * sqrt(square));
            sx += pull * dx;
            sy += pull * dy;
            sz += pull * dz;
        }
        ax[i] = sx;
        ay[i] = sy;
        az[i] = sz;
    }
}

int main(void)
{
    int n = 4096;
    double *x = bench_random_array(n), *y = bench_random_array(n), *z = bench_random_array(n);
    double *mass = bench_random_array(n), *ax = bench_allocate(n, sizeof *ax);
    double *ay = bench_allocate(n, sizeof *ay), *az = bench_allocate(n, sizeof *az);

#pragma acc data copyin(x[0:n], y[0:n], z[0:n], mass[0:n]) copyout(ax[0:n], ay[0:n], az[0:n])
    BENCH_REPEAT
        accelerate(n, x, y, z, mass, ax, ay, az);

    for (int i = 0; i < n; i++) {
        double want[3] = {0, 0, 0};
        for (int j = 0; j < n; j++) {
            double d[3] = {x[j] - x[i], y[j] - y[i], z[j] - z[i]};
            double distance = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + SOFTENING);
            double pull = mass[j] / (distance * distance * distance);
            for (int k = 0; k < 3; k++)
                want[k] += pull * d[k];
        }
        bench_check("an acceleration along x", ax[i], want[0]);
        bench_check("an acceleration along y", ay[i], want[1]);
        bench_check("an acceleration along z", az[i], want[2]);
    }
    free(x), free(y), free(z), free(mass), free(ax), free(ay), free(az);
}
