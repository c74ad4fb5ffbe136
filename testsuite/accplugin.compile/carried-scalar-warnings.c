/* A scalar that one iteration leaves for the next is a race.  One that each
   iteration writes first is private, and a reduction extends inward.  */

double f(int n, double *a)
{
    double sum = 0, most = 0, t;
#pragma acc parallel loop /* { dg-warning "'sum' carries a value" } */
    for (int i = 0; i < n; i++)
        sum += a[i]; /* { dg-message "'sum' is assigned here" } */
#pragma acc parallel loop copy(most) /* { dg-warning "'most' carries a value" } */
    for (int i = 0; i < n; i++)
        if (a[i] > most)
            most = a[i]; /* { dg-message "'most' is assigned here" } */
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < n; i++) {
#pragma acc loop
        for (int j = 0; j < n; j++) {
            t = a[i] * a[j];
            sum += t * t;
        }
    }
#pragma acc parallel
    {
#pragma acc loop gang reduction(+ : sum) /* { dg-warning "the region also reads 'sum'" } */
        for (int i = 0; i < n; i++)
            sum += a[i];
        a[0] = sum;
    }
    return sum + most;
}
