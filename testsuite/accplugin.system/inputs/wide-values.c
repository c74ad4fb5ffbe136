/* A region with the atomic operations of 64 bits and the double precision that some GPUs lack.  */

int main(void)
{
    long count = 0;
    double halves[8];
#pragma acc parallel loop copy(count) copyout(halves)
    for (int i = 0; i < 8; i++) {
        halves[i] = i / 2.0;
#pragma acc atomic
        count++;
    }
    return count == 8 && halves[7] == 3.5 ? 0 : 2;
}
