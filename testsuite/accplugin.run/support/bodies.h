/* A base class, and a factory whose classes no other file knows.  */

#ifndef BODIES_H
#define BODIES_H

struct body {
    int id = 0;
    virtual ~body() = default;
#pragma acc routine seq
    virtual long mass(int scale) const = 0;
    virtual long twice(int scale) const
    {
        return 2 * mass(scale);
    }
};

/* It is defined here and made elsewhere, and has no directive.  */
struct point : body {
    long mass(int) const override
    {
        return 1;
    }
};

enum body_kind { POINT, CUBE, TAGGED, HOST_ONLY };

/* The object is present.  */
body *make_body(body_kind kind, int size);
void destroy_body(body *object);

#endif
