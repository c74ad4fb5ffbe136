/* What is not implemented stops the compilation; it is never skipped.  */

void f(int n, double **rows)
{
#pragma acc parallel private(rows[0:n][0:n]) /* { dg-message "unimplemented: .* pointer to pointers" } */
    ;
}
