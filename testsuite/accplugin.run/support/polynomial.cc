// Its definitions get their routine directives from the class.

#include "polynomial.h"

maths::Polynomial::Polynomial(int constant, int slope) : constant(constant), slope(slope)
{
}

int maths::Polynomial::operator()(int x) const
{
    return constant + slope * x;
}

double maths::Polynomial::operator()(double x) const
{
    return constant + slope * x;
}
