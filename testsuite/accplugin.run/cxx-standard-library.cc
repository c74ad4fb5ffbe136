// Containers, complex numbers and small algorithms of the standard library work in regions.

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <utility>
#include <vector>

#include "support/check.h"

enum { N = 16 };

static void containers()
{
    std::vector<double> in(N), out(N);
    std::array<int, 3> bins = {1, 1, 1};
    for (int i = 0; i < N; i++)
        in[i] = i - 5;
#pragma acc parallel loop copyin(in) copyout(out[0:N]) reduction(+ : bins)
    for (std::size_t i = 0; i < in.size(); i++) {
        std::array<double, 2> pair = {std::abs(in[i]), 4};
        if (pair[0] > pair[1])
            std::swap(pair.front(), pair.back());
        out[i] = pair[0] + std::clamp(in[i], -1.0, 1.0);
        bins[i % bins.size()]++;
    }
    CHECK_EACH(i, N, out[i], (i < 1 || i > 9 ? 4 : abs(i - 5)) + (i > 5) - (i < 5));
    CHECK(bins[0] == 7 && bins[1] == 6 && bins[2] == 6);

    const double *data = in.data();
    double least = std::numeric_limits<double>::max(), most = -least;
#pragma acc parallel loop copyin(data[0:in.size()]) reduction(min : least) reduction(max : most)
    for (int i = 0; i < N; i++) {
        least = std::min(least, data[i]);
        most = std::max({most, data[i], std::sqrt(4.0 * i)});
    }
    CHECK(least == -5 && most == 10);
}

static void complex_numbers()
{
    std::vector<std::complex<double>> z(N);
    std::complex<double> sum(1, 1);
    double lengths[N];
#pragma acc parallel loop reduction(+ : sum) copyout(lengths)
    for (int i = 0; i < N; i++) {
        std::complex<double> w(3 * i, 4 * i), unit(0, 1);
        z[i] = std::conj(w) * unit / 2.0;
        lengths[i] = std::abs(w) + std::exp(unit * M_PI).real();
        sum += z[i];
    }
    for (int i = 0; i < N; i++) {
        CHECK(z[i] == std::complex<double>(2 * i, 1.5 * i));
        CHECK_NEAR(lengths[i], 5 * i - 1, 1e-12);
    }
    CHECK(sum == std::complex<double>(1 + 2 * 120, 1 + 1.5 * 120));
}

int main()
{
    containers();
    complex_numbers();
}
