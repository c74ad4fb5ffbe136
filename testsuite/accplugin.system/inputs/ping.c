/* With pong.c, routines that call each other, or whose declarations disagree.  */

#ifndef PARAMETER
#define PARAMETER int
#endif
#ifndef LEVEL
#define LEVEL seq
#endif

#pragma acc routine LEVEL
int pong(PARAMETER n);

#pragma acc routine seq
int ping(int n)
{
#ifdef RECURSIVE
    return pong(n);
#else
    return n;
#endif
}

int main(void)
{
    int result;
#pragma acc parallel num_gangs(1) copyout(result)
    result = pong(3);
    return result == 2 ? 0 : 2;
}
