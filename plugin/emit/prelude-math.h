/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Arithmetic that the dialects lack or spell differently.  */

/* A division of 64 bits takes several times as long as one of 32.  */
ACC_INLINE acc_u64 acc_quotient(acc_u64 a, acc_u64 b)
{
    return (a | b) >> 32 ? a / b : (acc_u32)a / (acc_u32)b;
}

ACC_INLINE acc_i64 acc_abs(acc_i64 x)
{
    return x < 0 ? -x : x;
}

#define ACC_BIT_COUNTS(T)                                                                          \
    ACC_INLINE int acc_ctz_##T(acc_##T x)                                                          \
    {                                                                                              \
        return acc_popcount_##T(~x & (x - 1));                                                     \
    }                                                                                              \
    ACC_INLINE int acc_ffs_##T(acc_##T x)                                                          \
    {                                                                                              \
        return x ? acc_ctz_##T(x) + 1 : 0;                                                         \
    }                                                                                              \
    ACC_INLINE int acc_parity_##T(acc_##T x)                                                       \
    {                                                                                              \
        return acc_popcount_##T(x) & 1;                                                            \
    }
ACC_BIT_COUNTS(u32)
ACC_BIT_COUNTS(u64)

ACC_INLINE acc_u32 acc_bswap16(acc_u32 x)
{
    return (x & 0xff) << 8 | (x >> 8 & 0xff);
}

ACC_INLINE acc_u32 acc_bswap32(acc_u32 x)
{
    return acc_bswap16(x) << 16 | acc_bswap16(x >> 16);
}

ACC_INLINE acc_u64 acc_bswap64(acc_u64 x)
{
    return (acc_u64)acc_bswap32((acc_u32)x) << 32 | acc_bswap32((acc_u32)(x >> 32));
}

ACC_INLINE void acc_memset(acc_ptr to, int byte, acc_u64 size)
{
    for (acc_u64 i = 0; i < size; i++)
        to[i] = (char)byte;
}

ACC_INLINE void acc_memmove(acc_ptr to, acc_ptr from, acc_u64 size)
{
    for (acc_u64 i = 0; i < size; i++) {
        acc_u64 at = (acc_u64)to < (acc_u64)from ? i : size - 1 - i;
        to[at] = from[at];
    }
}

/* R is a real type, U the unsigned type of its size.  */
#define ACC_REAL(R, U)                                                                             \
    ACC_INLINE int acc_isnan_##R(acc_##R x)                                                        \
    {                                                                                              \
        return x != x;                                                                             \
    }                                                                                              \
    ACC_INLINE int acc_signbit_##R(acc_##R x)                                                      \
    {                                                                                              \
        return (int)(acc_##U##_from_bits(x) >> (8 * sizeof x - 1));                                \
    }                                                                                              \
    ACC_INLINE int acc_isinf_##R(acc_##R x)                                                        \
    {                                                                                              \
        return isinf(x) ? (x < 0 ? -1 : 1) : 0;                                                    \
    }                                                                                              \
    ACC_INLINE int acc_isfinite_##R(acc_##R x)                                                     \
    {                                                                                              \
        return !isinf(x) && x == x;                                                                \
    }                                                                                              \
    ACC_INLINE int acc_ilogb_##R(acc_##R x)                                                        \
    {                                                                                              \
        return x == 0 || x != x ? -2147483647 - 1 : ilogb(x);                                      \
    }                                                                                              \
    ACC_INLINE acc_##R acc_fraction_##R(acc_##R x)                                                 \
    {                                                                                              \
        int exponent;                                                                              \
        return frexp(x, &exponent);                                                                \
    }                                                                                              \
    ACC_INLINE int acc_exponent_##R(acc_##R x)                                                     \
    {                                                                                              \
        int exponent;                                                                              \
        frexp(x, &exponent);                                                                       \
        return exponent;                                                                           \
    }                                                                                              \
    ACC_INLINE acc_##R acc_fractional_part_##R(acc_##R x)                                          \
    {                                                                                              \
        return copysign(isinf(x) ? 0 : x - trunc(x), x);                                           \
    }

ACC_REAL(f32, u32)

#ifdef ACC_HAS_FP64
ACC_REAL(f64, u64)

/* The x87 long double: 64 bits of mantissa, then a sign and 15 bits of exponent.  */

ACC_INLINE double acc_from_x87(acc_u64 mantissa, acc_u16 top)
{
    int exponent = top & 0x7fff;
    double size = exponent == 0x7fff
                      ? acc_f64_from_bits(mantissa << 1 ? 0x7ff8UL << 48 : 0x7ff0UL << 48)
                      : ldexp((double)mantissa, exponent - 16383 - 63);
    return top >> 15 ? -size : size;
}

ACC_INLINE acc_u64 acc_x87_mantissa(double x)
{
    if (!acc_isfinite_f64(x))
        return x != x ? 3UL << 62 : 1UL << 63;
    return (acc_u64)ldexp(acc_fraction_f64(fabs(x)), 64);
}

ACC_INLINE acc_u16 acc_x87_exponent(double x)
{
    int exponent = !acc_isfinite_f64(x) ? 0x7fff : x == 0 ? 0 : acc_exponent_f64(x) + 16382;
    return (acc_u16)(acc_signbit_f64(x) << 15 | exponent);
}
#endif
