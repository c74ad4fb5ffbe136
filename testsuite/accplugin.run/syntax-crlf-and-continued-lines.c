/* Carriage returns, continued lines, spaces and comments in a directive change nothing.  This file
   has CRLF line ends on purpose.  */

#include "support/check.h"

int main(void)
{
    int a[10], sum = 0;
    /* clang-format off */
  #  pragma	acc parallel /* a comment
       of two lines */ loop \
        copyout ( a [ 0 : 10 ] ) , \
        reduc\
tion(+:sum) // the end
    /* clang-format on */
    for (int i = 0; i < 10; i++)
        sum += a[i] = i;
    CHECK_EACH(i, 10, a[i], i);
    CHECK_EQUAL(sum, 45);
}
