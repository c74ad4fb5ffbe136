/* The other half of ping.c.  */

#pragma acc routine seq
int ping(int n);

#ifndef HOST_ONLY
#pragma acc routine seq
#endif
int pong(int n)
{
    return n > 0 ? ping(n - 1) : 0;
}
