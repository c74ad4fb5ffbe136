/* With managed memory, each class may keep something else behind its base.  */
/* { dg-additional-options "-fplugin-arg-accplugin-memory=managed" } */
/* { dg-require managed-memory } */

#include <memory>
#include <vector>

#include "support/check.h"

struct term {
    virtual ~term() = default;
    virtual double at(int x) const = 0;
};

struct constant : term {
    double value = 2.5;
    double at(int) const override
    {
        return value;
    }
};

struct table : term {
    std::vector<double> values = {1, 2, 3, 4};
    double at(int x) const override
    {
        return values[x % values.size()];
    }
};

int main()
{
    enum { N = 20 };
    std::vector<std::unique_ptr<term>> terms(N);
    for (int i = 0; i < N; i++)
        terms[i].reset(i % 2 ? (term *)new constant : new table);
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += terms[i]->at(i);
    CHECK_EQUAL(sum, 10 * 2.5 + 5 * 1 + 5 * 3);
    CHECK_EQUAL(terms[0]->at(3), 4);
}
