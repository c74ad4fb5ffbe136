/* Arguments and sections that cannot mean anything.  */

extern double unknown[];

void f(int n, double x, double *a, void *raw, int *counts)
{
    double grid[8][8];
#pragma acc update device(nothing) /* { dg-error "'nothing' undeclared" } */
    /* { dg-message "reported only once" "" { target *-*-* } .-1 } */
#pragma acc update device(a[2:]) /* { dg-error "needs a length" } */
#pragma acc update device(a[0:x]) /* { dg-error "bound that is not an integer" } */
#pragma acc update device(a[4:-1]) /* { dg-error "negative length" } */
#pragma acc update device(grid[1:8]) /* { dg-error "outside the array" } */
#pragma acc parallel reduction(+ : grid[0:4][0:4]) /* { dg-error "not contiguous" } */
    ;
#pragma acc update device(n[0:1]) /* { dg-error "no array or pointer" } */
#pragma acc update device(raw[0:n]) /* { dg-error "elements of unknown size" } */
#pragma acc update device(unknown) /* { dg-error "no known size" } */
#pragma acc update device(a) /* { dg-warning "'a' is a pointer, so only its value is moved" } */
#pragma acc enter data attach(n) /* { dg-error "'n' is not a pointer" } */
#pragma acc wait(x) /* { dg-error "argument of 'wait' must be an integer" } */
#pragma acc parallel num_gangs(0) /* { dg-error "must be a positive number" } */
    ;
#pragma acc parallel reduction(& : x) /* { dg-error "type that '&' cannot reduce" } */
    ;
#pragma acc parallel reduction(+ : counts) /* { dg-error "type that '.' cannot reduce" } */
    ;
#pragma acc parallel loop collapse(n) /* { dg-error "must be a positive constant" } */
    for (int i = 0; i < n; i++)
        a[i] = 0;
}
