// Each instance of a template has its own region, whose clauses may depend on its arguments.

#include "support/check.h"

enum { N = 12 };

namespace algebra
{
#pragma acc routine seq
template <class T> T square(T x)
{
    return x * x;
}

template <class T, int Lanes> T sum_of_squares(const T *a, int n)
{
    T sum = T();
#pragma acc parallel loop vector_length(Lanes) copyin(a[0:n]) reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += square(a[i]);
    return sum;
}
} // namespace algebra

template <class T, int Rows> struct Grid {
    T cells[Rows][N];

    template <int Depth, class... Terms> void fill(Terms... terms)
    {
        T offset = (terms + ...);
#pragma acc parallel loop collapse(Depth) copyout(cells[0:Rows][0:N])
        for (int r = 0; r < Rows; r++)
            for (int c = 0; c < N; c++)
                if constexpr (sizeof(T) == 1)
                    cells[r][c] = offset;
                else
                    cells[r][c] = offset + r * N + c;
    }
};

template <class Container> int count_positive(Container &container)
{
    int count = 0;
#pragma acc parallel loop copyin(container.cells[0:1]) copy(count)
    for (int c = 0; c < N; c++)
        if (container.cells[0][c] > 0) {
#pragma acc atomic
            count++;
        }
    return count;
}

int main()
{
    Grid<double, 3> reals;
    Grid<char, 1> bytes;
    reals.fill<2>(-1, -0.5);
    bytes.fill<1>(1, 2, 4);
    CHECK_EACH(k, 3 * N, reals.cells[k / N][k % N], k - 1.5);
    CHECK_EACH(c, N, bytes.cells[0][c], 7);
    CHECK_EQUAL(count_positive(reals), N - 2);

    const int integers[] = {1, 2, 3, 4};
    CHECK_EQUAL((algebra::sum_of_squares<int, 8>(integers, 4)), 30);
    CHECK_EQUAL((algebra::sum_of_squares<double, 2>(reals.cells[0], 3)), 2.75);
}
