/* A thread for each cell.  Both phases share one exponential.  */

#ifdef __CUDACC__

extern "C" __global__ void update(int n, const double *__restrict__ warmth,
                                  const double *__restrict__ level, double *__restrict__ result)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    double temperature = 240 + 60 * warmth[i], pressure = 20000 + 80000 * level[i];
    bool is_liquid = temperature > 273.15;
    double saturation = 611.2 * exp((is_liquid ? 17.67 : 22.46) * (temperature - 273.15) /
                                    (temperature - (is_liquid ? 29.65 : 0.53)));
    double height = -7400 * log(pressure / 101325), sun = sin(24.0 * i / n * 0.2618);
    result[i] = 0.622 * saturation / (pressure - saturation) + 1e-6 * height * (sun > 0 ? sun : 0);
}

#else

static void twin(int n, const double *warmth, const double *level, double *result)
{
    TWIN_LAUNCH("update", twin_cover(n, 128), &n, TWIN_ARRAY(warmth), TWIN_ARRAY(level),
                TWIN_ARRAY(result));
    twin_wait();
}

#endif
