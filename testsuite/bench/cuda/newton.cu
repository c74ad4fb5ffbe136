/* A thread for each cell, with the coefficients in its code.  */

#ifdef __CUDACC__

extern "C" __global__ void invert(int n, const double *__restrict__ energy,
                                  const double *__restrict__ density,
                                  double *__restrict__ temperature)
{
    const double heat[] = {3.3, 1.4e-3, -4.0e-7, 5.6e-11, -2.4e-15};
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    double goal = 1000 + 9000 * energy[i], mass = 0.5 + density[i], t = 1000;
    for (int step = 0; step < 50; step++) {
        double value = 0, slope = 0;
        for (int k = 4; k >= 0; k--) {
            value = (value + heat[k] / (k + 1)) * t;
            slope = slope * t + heat[k];
        }
        double radiated = 1e-10 * t * t * t / mass;
        double change = (goal - value - radiated * t) / (slope + 4 * radiated);
        t += change;
        if (fabs(change) < 1e-9 * t)
            break;
    }
    temperature[i] = t;
}

#else

static void twin(int n, const double *energy, const double *density, double *temperature)
{
    TWIN_LAUNCH("invert", twin_cover(n, 128), &n, TWIN_ARRAY(energy), TWIN_ARRAY(density),
                TWIN_ARRAY(temperature));
    twin_wait();
}

#endif
