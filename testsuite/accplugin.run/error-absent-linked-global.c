/* { dg-shouldfail "a routine uses a linked global that no clause has mapped" } */
/* { dg-require separate-memory } */
/* { dg-launches none } */
/* { dg-output {error-absent-linked-global\.c:100: .*table.* not present} } */

int table[4];
#pragma acc declare link(table)

#pragma acc routine seq
static void mark(void)
{
    table[1] = 1;
}

int main(void)
{
#line 100
#pragma acc serial
    mark();
}
