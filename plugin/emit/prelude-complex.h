/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Complex numbers, which neither dialect has.  */

/* C is the complex type of the real type R.  Division scales by the larger
   part of the divisor, so that no square can overflow.  */
#define ACC_COMPLEX(C, R)                                                                          \
    typedef struct {                                                                               \
        acc_##R re, im;                                                                            \
    } acc_##C;                                                                                     \
    ACC_INLINE acc_##C acc_make_##C(acc_##R re, acc_##R im)                                        \
    {                                                                                              \
        acc_##C z = {re, im};                                                                      \
        return z;                                                                                  \
    }                                                                                              \
    ACC_INLINE acc_##C acc_negate_##C(acc_##C a)                                                   \
    {                                                                                              \
        return acc_make_##C(-a.re, -a.im);                                                         \
    }                                                                                              \
    ACC_INLINE acc_##C acc_add_##C(acc_##C a, acc_##C b)                                           \
    {                                                                                              \
        return acc_make_##C(a.re + b.re, a.im + b.im);                                             \
    }                                                                                              \
    ACC_INLINE acc_##C acc_subtract_##C(acc_##C a, acc_##C b)                                      \
    {                                                                                              \
        return acc_make_##C(a.re - b.re, a.im - b.im);                                             \
    }                                                                                              \
    ACC_INLINE acc_##C acc_multiply_##C(acc_##C a, acc_##C b)                                      \
    {                                                                                              \
        return acc_make_##C(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);                 \
    }                                                                                              \
    ACC_INLINE acc_##C acc_divide_##C(acc_##C a, acc_##C b)                                        \
    {                                                                                              \
        if (fabs(b.re) < fabs(b.im)) {                                                             \
            a = acc_make_##C(a.im, -a.re);                                                         \
            b = acc_make_##C(b.im, -b.re);                                                         \
        }                                                                                          \
        acc_##R ratio = b.im == 0 ? 0 : b.im / b.re, scale = b.re + b.im * ratio;                  \
        return acc_make_##C((a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale);         \
    }                                                                                              \
    ACC_INLINE int acc_equal_##C(acc_##C a, acc_##C b)                                             \
    {                                                                                              \
        return a.re == b.re && a.im == b.im;                                                       \
    }                                                                                              \
    ACC_INLINE int acc_not_equal_##C(acc_##C a, acc_##C b)                                         \
    {                                                                                              \
        return !acc_equal_##C(a, b);                                                               \
    }                                                                                              \
    ACC_INLINE acc_##R acc_creal_##R(acc_##C a)                                                    \
    {                                                                                              \
        return a.re;                                                                               \
    }                                                                                              \
    ACC_INLINE acc_##R acc_cimag_##R(acc_##C a)                                                    \
    {                                                                                              \
        return a.im;                                                                               \
    }                                                                                              \
    ACC_INLINE acc_##C acc_conj_##R(acc_##C a)                                                     \
    {                                                                                              \
        return acc_make_##C(a.re, -a.im);                                                          \
    }                                                                                              \
    ACC_INLINE acc_##R acc_cabs_##R(acc_##C a)                                                     \
    {                                                                                              \
        return hypot(a.re, a.im);                                                                  \
    }                                                                                              \
    ACC_INLINE acc_##R acc_carg_##R(acc_##C a)                                                     \
    {                                                                                              \
        return atan2(a.im, a.re);                                                                  \
    }                                                                                              \
    ACC_INLINE acc_##C acc_cexpi_##R(acc_##R angle)                                                \
    {                                                                                              \
        return acc_make_##C(cos(angle), sin(angle));                                               \
    }                                                                                              \
    ACC_INLINE acc_##C acc_cexp_##R(acc_##C a)                                                     \
    {                                                                                              \
        acc_##R size = exp(a.re);                                                                  \
        return acc_make_##C(size * cos(a.im), a.im == 0 ? a.im : size * sin(a.im));                \
    }

ACC_COMPLEX(c32, f32)
#ifdef ACC_HAS_FP64
ACC_COMPLEX(c64, f64)
#endif
