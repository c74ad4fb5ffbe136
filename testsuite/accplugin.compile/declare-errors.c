/* At file scope, declare takes whole variables, in the clauses that can last for a program.  */

double table[4], *pointer;
extern double unknown[];

#pragma acc declare copy(table) /* { dg-error "'copy' clause is not allowed at file scope" } */
#pragma acc declare present(table) /* { dg-error "'present' clause is not allowed at file scope" } */
#pragma acc declare create(pointer[0:4]) /* { dg-error "use 'enter data'" } */
#pragma acc declare create(unknown) /* { dg-error "variable of known size" } */
#pragma acc declare create(missing) /* { dg-error "'missing'" } */
#pragma acc declare /* { dg-error "needs a clause" } */
