/* A scalar without a clause is firstprivate, so these results never reach the host.  */

int f(int n, int *a)
{
    int count = 0, sum = 0;
#pragma acc parallel loop /* { dg-warning "own copy of 'count' atomically" } */
    for (int i = 0; i < n; i++) {
#pragma acc atomic
        count++;
    }
#pragma acc parallel
    {
#pragma acc loop
        for (int i = 0; i < n; i++)
            a[i] = i;
#pragma acc loop vector reduction(+ : sum) /* { dg-warning "result in 'sum' stays in each gang" } */
        for (int i = 0; i < n; i++)
            sum += i;
    }
    return count + sum;
}

int in_serial(int n, int *a)
{
    int lost = 0, stored = 0, copied = 0;
#pragma acc serial loop copy(copied, a[:n]) /* { dg-warning "'lost' is firstprivate, so the result" } */
    for (int i = 0; i < n; i++) {
#pragma acc loop reduction(+ : lost, stored, copied)
        for (int j = 0; j < n; j++) {
            lost += j;
            stored += j;
            copied += j;
        }
        a[i] = stored;
    }
    return lost + copied;
}
