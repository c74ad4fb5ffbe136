/* A malformed directive is an error at its line, and does not hide the next.  */

void f(int n, double *a)
{
#pragma acc /* { dg-error "expected the name of a directive" } */
#pragma acc paralel /* { dg-error "unknown OpenACC directive 'paralel'" } */
#pragma acc update device(a[0:n]) asink /* { dg-error "unknown OpenACC clause 'asink'" } */
#pragma acc update device(a[0:n) /* { dg-error "expected '.' before" } */
#pragma acc update device() /* { dg-error "expected a variable" } */
#pragma acc update device(a[]) /* { dg-error "expected a subscript or a section" } */
#pragma acc update device(a[0:n].x) /* { dg-error "an array section has no members" } */
#pragma acc update device /* { dg-error "expected '.' at the end" } */
#pragma acc wait(1, ) /* { dg-error "expected an expression" } */
#pragma acc parallel reduction(/ : n) /* { dg-error "expected a reduction operator" } */
    ;
#pragma acc parallel default(shared) /* { dg-error "expected 'none' or 'present'" } */
    ;
#pragma acc loop seq(2) /* { dg-error "'seq' clause takes no argument" } */
    for (int i = 0; i < n; i++)
        a[i] = 0;
}
