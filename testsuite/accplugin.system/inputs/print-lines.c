/* Two regions that each print 100 lines.  */

#include <stdio.h>

int main(void)
{
    for (int round = 0; round < 2; round++) {
#pragma acc serial
        for (int i = 0; i < 100; i++)
            printf("round %d line %d\n", round, i);
    }
}
