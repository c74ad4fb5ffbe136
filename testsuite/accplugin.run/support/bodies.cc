#include "bodies.h"

#include <openacc.h>

namespace
{

struct cube : body {
    int side;
    explicit cube(int side) : side(side)
    {
    }
#pragma acc routine seq
    long mass(int scale) const override
    {
        long layers[8];
        for (int i = 0; i < 8; i++)
            layers[i] = (long)side * side * i;
        return layers[side % 8] * scale;
    }
};

struct tag {
    long label = 77;
    virtual ~tag() = default;
};

/* Its body is not at its start.  */
struct tagged : tag, body {
#pragma acc routine seq
    long mass(int scale) const override
    {
        return label + scale;
    }
};

struct host_only : body {
    long mass(int) const override
    {
        return 0;
    }
};

template <typename T> body *present(T *object)
{
    acc_copyin(object, sizeof *object);
    return object;
}

} // namespace

body *make_body(body_kind kind, int size)
{
    return kind == POINT ? present(new point)
                         : kind == CUBE
        ? present(new cube(size))
        : kind == TAGGED
        ? present(new tagged)
        : present(new host_only);
}

void destroy_body(body *object)
{
    acc_delete(object, sizeof *object);
    delete object;
}
