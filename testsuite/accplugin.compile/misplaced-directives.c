/* A directive that would change which statement belongs to an "if" is refused.  */

void f(int c, int *a)
{
    if (c)
#pragma acc update self(a[0:4]) /* { dg-error "cannot be the body of a statement" } */
        a[0] = 1;
#pragma acc parallel loop /* { dg-error "must be followed by a 'for' loop" } */
    {
        a[0] = 1;
        for (int i = 0; i < 4; i++)
            a[i]++;
    }
#pragma acc serial loop /* { dg-error "must be followed by a 'for' loop" } */
    a[0] = 1;
}

#pragma acc wait /* { dg-error "'wait' must be inside a function" } */
