/* OpenMP in templates, members and lambdas.  */
/* { dg-additional-options "-fopenmp -fplugin-arg-accplugin-openmp" } */
/* { dg-require kernels } */

#include <complex>
#include <omp.h>
#include <vector>

#include "support/check.h"

enum { N = 64 };

template <typename T> class field
{
  public:
    explicit field(int size) : size(size), values(new T[size])
    {
#pragma omp target enter data map(to : this[:1]) map(alloc : values[:size])
    }
    ~field()
    {
#pragma omp target exit data map(delete : values[:size], this[:1])
        delete[] values;
    }
    template <typename F> void fill(F function)
    {
#pragma omp target teams distribute parallel for simd
        for (int i = 0; i < size; i++)
            values[i] = function(i);
    }
    void add_to(T &sum) const
    {
#pragma omp target map(sum)
#pragma omp teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < size; i++)
            sum += values[i];
    }

  private:
    int size;
    T *values;
};

struct range {
    int low, high;
};

static range joined(range a, range b)
{
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

#pragma omp declare reduction(join:range : omp_out = joined(omp_out, omp_in))                      \
                                  initializer(omp_priv = omp_orig)

int main()
{
    field<double> reals(N);
    double factor = 2, sum = 1;
    reals.fill([=](int i) { return factor * i; });
    reals.add_to(sum);
    CHECK_EQUAL(sum, 1 + N * (N - 1));

    std::vector<int> numbers(N, 1);
    int *data = numbers.data();
    [&] {
#pragma omp target teams map(data[:N])
#pragma omp loop
        for (int *p = data; p < data + N; p++)
            *p += p - data;
    }();
    CHECK_EACH(i, N, numbers[i], i + 1);

    range all = {30, 30};
#pragma omp target teams distribute parallel for reduction(join : all) map(to : data[:N])
    for (int i = 0; i < N; i++)
        all = joined(all, {data[i], data[i]});
    CHECK(all.low == 1 && all.high == N);
}
