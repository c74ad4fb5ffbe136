/* { dg-shouldfail "use_device names data that is not present" } */
/* { dg-require separate-memory } */
/* { dg-launches none } */
/* { dg-output {error-absent-in-host-data\.c:100: .*samples.* not present} } */

int main(void)
{
    int samples[8] = {0}, *seen;
#line 100
#pragma acc host_data use_device(samples)
    seen = samples;
    return !seen;
}
