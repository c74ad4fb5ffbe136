/* Indices and temporaries that several regions reuse cost no launch to write back.  */
/* { dg-final { scan-file-times gpu.cl {\nACC_(?:SOLO_)?KERNEL\(f_} 2 } } */

void f(int n, double (*a)[64])
{
    int i, j;
    double t;
#pragma acc kernels present(a[0:n])
    for (i = 0; i < n; i++)
        for (j = 0; j < 64; j++) {
            t = i + j;
            a[i][j] = t;
        }
#pragma acc kernels present(a[0:n])
    for (i = 0; i < n; i++) {
        t = a[i][0];
        a[i][1] = t * t;
    }
}
