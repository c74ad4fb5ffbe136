/* The external definition that goes with an inline one.  */

int square(int x)
{
    return x * x;
}
