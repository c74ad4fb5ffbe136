/* { dg-shouldfail "default(present) meets an array that is not" } */
/* { dg-require separate-memory } */
/* { dg-launches none } */
/* { dg-output {error-absent-under-default-present\.c:100: .*forgotten.* is not present} } */

int main(void)
{
    int mapped[8] = {0}, forgotten[8] = {0};
#pragma acc enter data copyin(mapped)
#line 100
#pragma acc parallel loop default(present)
    for (int i = 0; i < 8; i++)
        mapped[i] = forgotten[i];
    return mapped[0];
}
