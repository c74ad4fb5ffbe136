/* The message gives both ranges, so that the user can see how they overlap.  */
/* { dg-shouldfail "a section reaches beyond the one that is present" } */
/* { dg-require separate-memory } */
/* { dg-launches none } */
/* { dg-output {error-partly-present\.c:100: .*field.* is partly present.*0x[0-9a-f]+.*0x[0-9a-f]+} } */

int main(void)
{
    int field[20] = {0};
#pragma acc enter data copyin(field[0:10])
#line 100
#pragma acc parallel loop copy(field[5:10])
    for (int i = 5; i < 15; i++)
        field[i] = 0;
    return field[0];
}
