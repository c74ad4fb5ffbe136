/* A routine uses no level above its own.  */

#pragma acc routine vector
void fill(int *a, int n)
{
#pragma acc loop worker /* { dg-error "a worker loop cannot be in a vector routine" } */
    for (int i = 0; i < n; i++)
        a[i] = 0;
}

#pragma acc routine worker
void clear(int *a, int n);

#pragma acc routine seq
void calls_upwards(int *a)
{
    clear(a, 4); /* { dg-error "'clear' is a worker routine" } */
}

#pragma acc routine gang
int sum(const int *a, int n)
{
    int total = 0;
#pragma acc loop gang reduction(+ : total) /* { dg-error "cannot have a reduction" } */
    for (int i = 0; i < n; i++)
        total += a[i];
    return total;
}
