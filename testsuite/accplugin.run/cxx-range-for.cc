// A loop directive takes a range-based for, and a loop over iterators.

#include <array>
#include <vector>

#include "support/check.h"

enum { N = 19 };

struct Span {
    int *first, *last;

    int *begin() const
    {
        return first;
    }
    int *end() const
    {
        return last;
    }
};

int main()
{
    int plain[N] = {}, grid[3][4] = {}, sum = 0;
    std::array<int, 4> primes = {2, 3, 5, 7};
    std::vector<int> values(N, 2);
#pragma acc parallel loop
    for (int &x : plain)
        for (int prime : primes)
            x += prime;
    CHECK_EACH(i, N, plain[i], 17);

#pragma acc parallel loop gang
    for (auto &row : grid)
#pragma acc loop vector
        for (auto &cell : row)
            cell++;
    CHECK_EACH(k, 12, grid[k / 4][k % 4], 1);

#pragma acc parallel loop reduction(+ : sum)
    for (int x : values)
        sum += x;
    CHECK_EQUAL(sum, 2 * N);

#pragma acc parallel loop
    for (auto at = values.begin(); at != values.end(); ++at)
        *at += 3;
    CHECK_EACH(i, N, values[i], 5);

#pragma acc parallel loop copy(plain)
    for (int &x : Span{plain + 2, plain + 5})
        x = 0;
    CHECK_EACH(i, N, plain[i], i >= 2 && i < 5 ? 0 : 17);
}
