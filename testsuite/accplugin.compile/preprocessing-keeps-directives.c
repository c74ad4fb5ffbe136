/* -E prints a directive with its macros expanded, so that the result compiles alike.  */
/* { dg-do preprocess } */

#define SIZE 12
#define UPDATE(x) _Pragma(#x)

void f(double *a)
{
#pragma acc update device(a[0:SIZE])
    UPDATE(acc update self(a[0:SIZE]))
}

/* { dg-final { scan-file i {#pragma acc update device\(a\[0:12\]\)} } } */
/* { dg-final { scan-file i {#pragma acc update self\(a\[0:12\]\)} } } */
