/* Loops have one schedule for all devices, so a loop clause for one type is not silently lost.  */

void f(int n, double *a)
{
#pragma acc parallel loop device_type(nvidia) vector /* { dg-warning "'vector' clause is not used" } */
    for (int i = 0; i < n; i++)
        a[i] = 0;
}
