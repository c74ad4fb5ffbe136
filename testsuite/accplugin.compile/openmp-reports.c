/* OpenMP's loops get the levels that OpenACC's would, and the reports have OpenMP's words.  */
/* { dg-additional-options "-fopenmp -fplugin-arg-accplugin-openmp" } */
/* { dg-keep-report all } */

double a[100][100], sums[100];

void f(int n)
{
#pragma omp target teams distribute
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma omp parallel for reduction(+ : sum)
        for (int j = 0; j < n; j++)
            sum += a[i][j];
        sums[i] = sum;
    }
}

/* { dg-final { scan-file report ":9:\[0-9\]+: optimized: loop runs as gang\n" } } */
/* { dg-final { scan-file report ":12:\[0-9\]+: optimized: loop runs as vector, reduction" } } */
/* { dg-final { scan-file report "implicit map\\(tofrom: sums\\)" } } */
