/* The host goes on past an asynchronous region that prints and allocates.  */
/* { dg-require separate-memory } */
/* { dg-output "^the host goes on\nthe region has 7\nthe host has waited\n" } */

#include "support/check.h"

int main(void)
{
    setvbuf(stdout, NULL, _IONBF, 0);
#pragma acc serial async(1)
    {
        int *volatile value = malloc(sizeof *value);
        *value = 7;
        printf("the region has %d\n", *value);
        free(value);
    }
    puts("the host goes on");
#pragma acc wait(1)
    puts("the host has waited");
}
