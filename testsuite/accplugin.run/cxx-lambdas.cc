// Lambdas can be made in a region, passed into one, and hold one.

#include "support/check.h"

enum { N = 17 };

template <class Body> static void for_each_index(int n, Body body)
{
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        body(i);
}

template <class Term> static int sum_of(int n, const Term &term)
{
    int sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += term(i);
    return sum;
}

int main()
{
    int *a = sequence(N, 0, 1), out[N], factor = opaque(3);
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++) {
        int total = 0;
        auto add = [&total, factor](auto term) { total += factor * (int)term; };
        add(i);
        add(2.5);
        out[i] = total;
    }
    CHECK_EACH(i, N, out[i], 3 * i + 6);

    CHECK_EQUAL(sum_of(N, [factor](int i) { return factor * i; }), 3 * N * (N - 1) / 2);

#pragma acc data copy(a[0:N])
    for_each_index(N, [=](int i) { a[i] *= factor; });
    CHECK_EACH(i, N, a[i], 3 * i);

    int sum = 0;
    auto by_reference = [&](int n) {
#pragma acc parallel loop copyin(a[0:n]) reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += a[i] + factor;
    };
    auto by_value = [=] {
#pragma acc parallel loop copy(a[0:N])
        for (int i = 0; i < N; i++)
            a[i] += factor;
    };
    by_reference(4);
    by_value();
    CHECK_EQUAL(sum, 30);
    CHECK_EACH(i, N, a[i], 3 * i + 3);
    free(a);
}
