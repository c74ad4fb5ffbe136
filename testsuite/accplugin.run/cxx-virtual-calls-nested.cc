/* An override follows the pointers that its class adds: to a vector's elements, and to another object
   with virtual functions.  One has a covariant result, and is called through a second base.  */

#include <vector>

#include "support/check.h"

struct curve {
    virtual int at(int x) const = 0;
};

struct listed : curve {
    std::vector<int> values = {1, 2, 3, 4};
    int at(int x) const override
    {
        return values[x % 4];
    }
};

struct source {
    virtual const curve *get() const = 0;
};

struct term {
    virtual int value(int x) const = 0;
};

struct doubled : source, term, curve {
    const curve *inner = nullptr;
    int value(int x) const override
    {
        return 2 * inner->at(x);
    }
    int at(int x) const override
    {
        return -x;
    }
    const doubled *get() const override
    {
        return this;
    }
};

int main()
{
    listed table;
    doubled twice;
    twice.inner = &table;
    const term *outer = &twice;
    const source *origin = &twice;
    int sum = 0, own = 0;
#pragma acc enter data copyin(table, twice)
#pragma acc parallel loop reduction(+ : sum, own)
    for (int i = 0; i < 8; i++) {
        sum += outer->value(i);
        own += origin->get()->at(i);
    }
#pragma acc exit data delete (table, twice)
    CHECK_EQUAL(sum, 40);
    CHECK_EQUAL(own, -28);
}
