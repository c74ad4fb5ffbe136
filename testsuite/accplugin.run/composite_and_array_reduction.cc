// A plus reduction works member by member on a struct and element by element on an array.
#include <cstdio>

struct Moments {
    double mass;
    double torque;
    long count;
};

int main()
{
    const int n = 6000;
    Moments m = {1, 2, 3};
    int bins[6] = {0, 1, 2, 3, 4, 5};
#pragma acc parallel loop reduction(+:m)
    for (int i = 0; i < n; i++) {
        m.mass += 0.25;
        m.torque += i;
        m.count += i % 2;
    }
#pragma acc parallel loop reduction(+:bins[0:6])
    for (int i = 0; i < n; i++)
        bins[i % 6] += 1 + i % 6;
    int bad = m.mass != 1 + n / 4 || m.torque != 2 + n * (n - 1) / 2 || m.count != 3 + n / 2;
    for (int k = 0; k < 6; k++)
        bad += bins[k] != k + (1 + k) * (n / 6);
    if (bad)
        std::printf("%d wrong totals\n", bad);
    return bad != 0;
}
