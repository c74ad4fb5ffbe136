/* A thread for each cell, and a row of blocks for each row of the grid.  */

#ifdef __CUDACC__

static __device__ double limited(double behind, double ahead)
{
    return behind * ahead > 0 ? behind * ahead / (behind + ahead) : 0;
}

static __device__ double face(double wind, double a, double b, double c, double d)
{
    if (wind >= 0)
        return wind * (b + (1 - wind) * limited(b - a, c - b));
    return wind * (c - (1 + wind) * limited(c - b, d - c));
}

extern "C" __global__ void advect(int n, const double *__restrict__ wind,
                                  const double *__restrict__ old, double *__restrict__ next)
{
    int i = blockIdx.y * blockDim.x + threadIdx.x;
    long row = (long)blockIdx.x * n;
    if (i >= n)
        return;
    const double *q = old + row, *u = wind + row;
    int west = i > 0 ? i - 1 : n - 1, east = i < n - 1 ? i + 1 : 0;
    int far_west = west > 0 ? west - 1 : n - 1, far_east = east < n - 1 ? east + 1 : 0;
    next[row + i] = q[i] + face(u[i], q[far_west], q[west], q[i], q[east]) -
                    face(u[east], q[west], q[i], q[east], q[far_east]);
}

#else

static void twin(int rows, int n, const double *wind, const double *old, double *next)
{
    struct twin_shape shape = {{rows, (n + 127) / 128, 1}, {128, 1}, 0};
    TWIN_LAUNCH("advect", shape, &n, TWIN_ARRAY(wind), TWIN_ARRAY(old), TWIN_ARRAY(next));
    twin_wait();
}

#endif
