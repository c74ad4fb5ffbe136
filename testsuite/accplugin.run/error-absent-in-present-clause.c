/* { dg-shouldfail "present names data that is not" } */
/* { dg-require separate-memory } */
/* { dg-launches none } */
/* { dg-output {error-absent-in-present-clause\.c:100: .*samples.* is not present} } */

int main(void)
{
    int samples[8] = {0};
#line 100
#pragma acc parallel loop present(samples[0:8])
    for (int i = 0; i < 8; i++)
        samples[i] = 0;
    return samples[0];
}
