/* A region calls the overrides of objects that the host has made, in this file and in another.  */
/* { dg-additional-sources "support/bodies.cc" } */

#include "support/bodies.h"
#include "support/check.h"

enum { N = 30 };

struct pair {
    double low, high;
};

struct limiter {
    virtual pair range(const double &x) const
    {
        return {x, x};
    }
    virtual void count(int *calls)
    {
        *calls += 1;
    }
};

struct widening : limiter {
    double margin = 0.5;
    pair range(const double &x) const override
    {
        double near[4] = {x - margin, x, x + margin, x + 2 * margin};
        return {near[0], near[2 + (int)x % 2]};
    }
    void count(int *calls) override
    {
        *calls += 10;
    }
};

static void use(limiter *chosen, double width, int step)
{
    double widths[N];
    int calls[N] = {};
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        double own[N];
        for (int j = 0; j < N; j++)
            own[j] = 2 * j;
        pair found = chosen->range(own[i]);
        widths[i] = found.high - found.low + own[i % 3] - 2 * (i % 3);
        chosen->count(&calls[i]);
    }
    CHECK_EACH(i, N, widths[i], width);
    CHECK_EACH(i, N, calls[i], step);
}

static void makes_objects(const limiter &outer)
{
    double highs[N];
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        widening own;
        own.margin = i;
        const limiter *chosen = i % 2 ? &own : &outer;
        highs[i] = chosen->range(2).high + outer.range(1).low;
    }
    CHECK_EACH(i, N, highs[i], i % 2 ? 3 + i : 3);
}

int main()
{
    limiter plain;
    widening wide;
#pragma acc data copyin(plain, wide)
    {
        use(&plain, 0, 1);
        use(&wide, 1, 10);
        makes_objects(plain);
    }

    body *bodies[N];
    long masses[N];
    for (int i = 0; i < N; i++)
        bodies[i] = make_body((body_kind)(i % 3), i);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        masses[i] = bodies[i]->mass(i) + bodies[i]->twice(3);
    CHECK_EACH(i, N, masses[i], bodies[i]->mass(i) + bodies[i]->twice(3));
    CHECK_EQUAL(masses[2], 79 + 160);
    for (body *object : bodies)
        destroy_body(object);
}
