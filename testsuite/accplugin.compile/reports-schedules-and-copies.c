/* { dg-options "-fopt-info-omp" } */

double table[8][8];

void f(int n)
{
    /* { dg-optimized "implicit copy.table." "" { target *-*-* } .+3 } */
    /* { dg-optimized "implicit firstprivate.n." "" { target *-*-* } .+2 } */
    /* { dg-optimized "loop runs as gang" "" { target *-*-* } .+1 } */
#pragma acc parallel loop
    for (int i = 0; i < 8; i++) {
#pragma acc loop seq
        for (int k = 0; k < n; k++) { /* { dg-optimized "loop runs as seq" } */
#pragma acc loop /* { dg-optimized "loop runs as vector" } */
            for (int j = 0; j < 8; j++)
                table[i][j] += k;
        }
    }
}
