/* A thread for each particle.  The grid is too large for shared memory.  */

#ifdef __CUDACC__

extern "C" __global__ void deposit(int n, const double *__restrict__ x,
                                   const double *__restrict__ y, const double *__restrict__ charge,
                                   int side, double *grid)
{
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= n)
        return;
    double u = x[p] * (side - 1), v = y[p] * (side - 1), own = charge[p];
    int i = (int)u, j = (int)v;
    for (int b = 0; b < 2; b++)
        for (int a = 0; a < 2; a++)
            atomicAdd(&grid[(j + b) * side + i + a],
                      own * ((a ? u - i : 1 - u + i) * (b ? v - j : 1 - v + j)));
}

#else

static void twin(int n, const double *x, const double *y, const double *charge, int side,
                 double *grid)
{
    twin_clear(acc_deviceptr(grid), sizeof *grid * side * side);
    TWIN_LAUNCH("deposit", twin_cover(n, 128), &n, TWIN_ARRAY(x), TWIN_ARRAY(y), TWIN_ARRAY(charge),
                &side, TWIN_ARRAY(grid));
    twin_wait();
}

#endif
