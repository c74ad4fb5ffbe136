/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The atomic operations that a dialect has no instruction for, built on
   compare-and-swap.  Each returns the value from before.  */

#ifndef acc_atomic_load_u32
#define acc_atomic_load_u32(p) acc_atomic_cas_u32(p, 0u, 0u)
#define acc_atomic_load_u64(p) acc_atomic_cas_u64(p, 0UL, 0UL)
#endif

/* RESULT is the new bits, in terms of the bits OLD and the operand VALUE.  */
#define ACC_ATOMIC(name, T, U, result, from_bits)                                                  \
    ACC_INLINE acc_##T acc_atomic_##name##_##T(acc_ptr p, acc_##T value)                           \
    {                                                                                              \
        acc_##U old, seen = acc_atomic_load_##U(p);                                                \
        do {                                                                                       \
            old = seen;                                                                            \
            seen = acc_atomic_cas_##U(p, old, (acc_##U)(result));                                  \
        } while (seen != old);                                                                     \
        return from_bits(old);                                                                     \
    }

#define ACC_ATOMIC_BITWISE(U)                                                                      \
    ACC_ATOMIC(and, U, U, (old & value), (acc_##U))                                                \
    ACC_ATOMIC(or, U, U, (old | value), (acc_##U))                                                 \
    ACC_ATOMIC(xor, U, U, (old ^ value), (acc_##U))

#define ACC_ATOMIC_ADD_REAL(R, U)                                                                  \
    ACC_ATOMIC(add, R, U, acc_##U##_from_bits(acc_##R##_from_bits(old) + value),                   \
               acc_##R##_from_bits)

/* A type smaller than a word is swapped together with its neighbours.  */
#define ACC_ATOMIC_SMALL(U)                                                                        \
    ACC_INLINE acc_##U acc_atomic_cas_##U(acc_ptr p, acc_##U old, acc_##U value)                   \
    {                                                                                              \
        acc_u32 offset = (acc_u32)((acc_u64)p & 3), shift = 8 * offset;                            \
        acc_u32 word, seen = acc_atomic_load_u32(p - offset);                                      \
        do {                                                                                       \
            word = seen;                                                                           \
            if ((acc_##U)(word >> shift) == old)                                                   \
                seen =                                                                             \
                    acc_atomic_cas_u32(p - offset, word, word ^ (acc_u32)(old ^ value) << shift);  \
        } while (seen != word);                                                                    \
        return (acc_##U)(word >> shift);                                                           \
    }                                                                                              \
    ACC_INLINE acc_##U acc_atomic_load_##U(acc_ptr p)                                              \
    {                                                                                              \
        return acc_atomic_cas_##U(p, 0, 0);                                                        \
    }                                                                                              \
    ACC_ATOMIC(exchange, U, U, value, (acc_##U))                                                   \
    ACC_ATOMIC(add, U, U, (old + value), (acc_##U))                                                \
    ACC_ATOMIC_BITWISE(U)

ACC_ATOMIC_SMALL(u8)
ACC_ATOMIC_SMALL(u16)

/* An addition whose result is not used, where the work-group has a COPY of the BYTES from FIRST on.  */
ACC_INLINE acc_u32 acc_atomic_count_u32(acc_ptr p, acc_u32 value, acc_ptr first, acc_u32 bytes,
                                        ACC_GROUP char *copy)
{
    acc_u64 place = (acc_u64)p - (acc_u64)first;
    if (place < bytes)
        acc_group_add_u32(copy + (acc_u32)place, value);
    else
        acc_atomic_add_u32(p, value);
    return 0;
}

#ifndef acc_atomic_add_f32
ACC_ATOMIC_ADD_REAL(f32, u32)
#endif

#ifdef ACC_HAS_ATOMIC64
#ifndef acc_atomic_and_u64
ACC_ATOMIC_BITWISE(u64)
ACC_ATOMIC(min, i64, u64, min((acc_i64)old, value), (acc_i64))
ACC_ATOMIC(max, i64, u64, max((acc_i64)old, value), (acc_i64))
ACC_ATOMIC(min, u64, u64, min(old, value), (acc_u64))
ACC_ATOMIC(max, u64, u64, max(old, value), (acc_u64))
#endif
#if defined ACC_HAS_FP64 && !defined acc_atomic_add_f64
ACC_ATOMIC_ADD_REAL(f64, u64)
#endif
#endif
