// Directives take qualified names, and static members and constants reach routines.

#include <openacc.h>

#include "support/check.h"

enum { N = 8 };

namespace physics
{
constexpr int weights[] = {1, 10};
enum class Sign : char { minus = -1, plus = 1 };

int field[N];
#pragma acc declare create(field)

int weighted(int i, Sign sign = Sign::minus);
} // namespace physics

#pragma acc routine(physics::weighted) seq

struct Settings {
    static int shift;
};

int Settings::shift = 5;
#pragma acc declare copyin(Settings::shift)

int physics::weighted(int i, Sign sign)
{
    return static_cast<int>(sign) * weights[i % 2] * field[i] + Settings::shift;
}

int main()
{
    int out[N];
    for (int i = 0; i < N; i++)
        physics::field[i] = i;
#pragma acc update device(physics::field[0:N])
#pragma acc parallel loop copyout(out) present(::physics::field)
    for (int i = 0; i < N; i++)
        out[i] = physics::weighted(i);
    CHECK_EACH(i, N, out[i], 5 - (i % 2 ? 10 * i : i));

    void *seen;
#pragma acc host_data use_device(physics::field)
    seen = physics::field;
    CHECK(seen == acc_deviceptr(physics::field));
}
