// A routine directive applies to member functions, operators and overloads, in any file.
// { dg-additional-sources "support/polynomial.cc" }

#include "support/polynomial.h"

#include "support/check.h"

enum { ROWS = 4, N = 9 };

struct Table {
    int cells[ROWS][N];

    void fill(const maths::Polynomial &polynomial)
    {
#pragma acc parallel loop gang vector_length(4) copyout(this[0:1])
        for (int r = 0; r < ROWS; r++)
            fill_row(r, polynomial);
    }

#pragma acc routine vector
    void fill_row(int r, const maths::Polynomial &polynomial);

    static int offset(int r)
    {
        return 1000 * r;
    }
#pragma acc routine(offset) seq
};

void Table::fill_row(int r, const maths::Polynomial &polynomial)
{
#pragma acc loop vector
    for (int c = 0; c < N; c++)
        cells[r][c] = offset(r) + polynomial(c);
}

int main()
{
    Table table;
    table.fill(maths::Polynomial(1, 2));
    CHECK_EACH(k, ROWS * N, table.cells[k / N][k % N], 1000 * (k / N) + 1 + 2 * (k % N));

    double out[N];
#pragma acc parallel loop vector_length(4) copyout(out)
    for (int i = 0; i < N; i++) {
        maths::Polynomial line(i, 3);
        out[i] = line(2) + line(0.5);
    }
    CHECK_EACH(i, N, out[i], 2 * i + 7.5);
}
