/* { dg-shouldfail "update names data that is not present" } */
/* { dg-require separate-memory } */
/* { dg-launches none } */
/* { dg-output {error-absent-in-update\.c:100: .*results.* is not present} } */

int main(void)
{
    int results[8] = {0};
#line 100
#pragma acc update self(results)
    return results[0];
}
