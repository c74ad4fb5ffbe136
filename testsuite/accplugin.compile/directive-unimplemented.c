/* What is not implemented stops the compilation; it is never skipped.  */

double table[4];
#pragma acc declare create(table) /* { dg-message "unimplemented: the 'declare' directive" } */

#pragma acc routine vector /* { dg-message "unimplemented: a gang, worker or vector routine" } */
void g(void);

void f(int n, double *a, double **rows)
{
#pragma acc kernels /* { dg-message "unimplemented: the 'kernels' directive" } */
    ;
#pragma acc parallel device_type(nvidia) /* { dg-message "unimplemented: the 'device_type' clause" } */
    ;
#pragma acc parallel private(a[0:n]) /* { dg-message "unimplemented: 'a.0:n.' needs private copies" } */
    ;
#pragma acc update device(rows[0:n][0:n]) /* { dg-message "unimplemented: .* pointer to pointers" } */
}
