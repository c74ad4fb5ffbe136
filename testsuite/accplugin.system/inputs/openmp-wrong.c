/* The loop's iterations depend on each other, and the host's change of A is never sent.  */

int main(void)
{
    static int a[4096];
#pragma omp target data map(a)
    {
        a[0] = 1;
#pragma omp target teams distribute parallel for
        for (int i = 1; i < 4096; i++)
            a[i] = a[i - 1] + 1;
    }
    return 0;
}
