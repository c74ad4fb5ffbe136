// C++ that no device can run is an error at the user's line, even from inside a library header.
// Recursion, and a virtual function of a final class, are no errors, and a handler gets a warning.

#include <functional>

struct Shape {
    virtual int area() const;
};

struct Square final : Shape {
    int area() const override { return 4; }
};

template <class T> T depth(T n)
{
    return n ? 1 + depth(n - 1) : 0;
}

void calls(int *a, const Shape &shape, const Square &square, std::function<int(int)> &callback)
{
#pragma acc serial copy(a[0:4])
    {
        a[0] = shape.area();
        a[1] = square.area();
        a[2] = depth(a[2]);
        a[3] = callback(1); // { dg-error "through a pointer only functions that have" }
    }
}

void catches(int *a)
{
#pragma acc parallel loop copy(a[0:4])
    for (int i = 0; i < 4; i++)
        try {
            if (a[i] < 0)
                throw i; // { dg-warning "runs no 'catch' handler" }
        } catch (int) {
            a[i] = 0;
        }
}
