/* No device has the host's long double.  */

void f(long double *a)
{
#pragma acc serial copy(a[0:1])
    a[0] *= 3; /* { dg-warning "computes 'long double' as 'double'" } */
}
