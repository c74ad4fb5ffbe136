// A class whose routines polynomial.cc defines.

#ifndef POLYNOMIAL_H
#define POLYNOMIAL_H

namespace maths
{
class Polynomial
{
    int constant, slope;

  public:
#pragma acc routine seq
    Polynomial(int constant, int slope);
#pragma acc routine seq
    int operator()(int x) const;
#pragma acc routine seq
    double operator()(double x) const;
};
} // namespace maths

#endif
