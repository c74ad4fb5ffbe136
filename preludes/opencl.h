/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What differs between the dialects, for OpenCL C 1.2.  */

/* Nobody reads this text, and Oclgrind counts its warnings aloud.  */
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define ACC_HAS_FP64
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define ACC_HAS_ATOMIC64
#endif

#define ACC_DEVICE_TYPE 32u
#define ACC_MOST_SLOTS 127
#define ACC_GLOBAL __global
#define ACC_GROUP __local
#define ACC_THREAD __private
#define ACC_GROUP_STORAGE __local
#define ACC_FUNCTION static
#define ACC_RARE_FUNCTION static
#define ACC_INLINE static inline
#define ACC_KERNEL(name, type) __kernel void name(type acc_arguments, __local ulong *acc_exchange)
#define ACC_POINTER(bits) ((acc_ptr)(bits))
#define ACC_ZERO(type) ((type){0})

/* A kernel whose work-groups have one thread.  PoCL compiles a kernel three times over, with
   every function that asks where it runs.  So the work is in one that is told instead, by
   names that hide these.  */
enum { acc_is_solo, acc_gang = 0, acc_gangs = 1 };
#define ACC_SOLO enum { acc_is_solo = 1 }
#define ACC_SOLO_BODY(name, type)                                                                  \
    static __attribute__((noinline)) void name##_body(                                             \
        type acc_arguments, __local ulong *acc_exchange, uint acc_gang, uint acc_gangs)
#define ACC_SOLO_KERNEL(name, type)                                                                \
    ACC_SOLO_BODY(name, type);                                                                     \
    ACC_KERNEL(name, type)                                                                         \
    {                                                                                              \
        name##_body(acc_arguments, acc_exchange, ACC_GANG, ACC_GANGS);                             \
    }                                                                                              \
    ACC_SOLO_BODY(name, type)

#define ACC_GANG ((acc_u32)(acc_is_solo ? acc_gang : get_group_id(0)))
#define ACC_GANGS ((acc_u32)(acc_is_solo ? acc_gangs : get_num_groups(0)))
#define ACC_WORKER ((acc_u32)(acc_is_solo ? 0 : get_local_id(1)))
#define ACC_WORKERS ((acc_u32)(acc_is_solo ? 1 : get_local_size(1)))
#define ACC_LANE ((acc_u32)(acc_is_solo ? 0 : get_local_id(0)))
#define ACC_LANES ((acc_u32)(acc_is_solo ? 1 : get_local_size(0)))
#define ACC_FENCE() mem_fence(CLK_GLOBAL_MEM_FENCE)
#define ACC_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

/* Left to itself, LLVM uses only half of an AVX-512 register.  */
#ifdef __AVX512F__
#define ACC_SIMD_SAFE _Pragma("clang loop vectorize(assume_safety) vectorize_width(8)")
#else
#define ACC_SIMD_SAFE _Pragma("clang loop vectorize(assume_safety)")
#endif
#define ACC_SIMD_IF_SAFE _Pragma("clang loop vectorize(enable)")
#define ACC_SIMD_BRIEF ACC_SIMD_SAFE _Pragma("clang loop interleave_count(1) unroll(disable)")
#define ACC_SIMD_PAIRED _Pragma("clang loop interleave_count(2)")
#define ACC_SIMD_NEVER _Pragma("clang loop vectorize(disable) interleave(disable) unroll(disable)")

/* An object of one lane whose address is kept in pointers.  */
#define ACC_LANE_OBJECT(type, name, offset, stride) ACC_LANE_FRAME_OBJECT(name, offset, stride)

#define acc_f32_from_bits as_float
#define acc_f64_from_bits as_double
#define acc_u32_from_bits as_uint
#define acc_u64_from_bits as_ulong
#define acc_clz_u32(x) ((int)clz((uint)(x)))
#define acc_clz_u64(x) ((int)clz((ulong)(x)))
#define acc_popcount_u32(x) ((int)popcount((uint)(x)))
#define acc_popcount_u64(x) ((int)popcount((ulong)(x)))
#define acc_magnitude_i32(x) abs((int)(x))
#define acc_magnitude_i64(x) abs((long)(x))
#define acc_high_product(a, b) mul_hi((ulong)(a), (ulong)(b))

#define ACC_WORD(bits, p) ((volatile __global acc_u##bits *)(p))
#define acc_atomic_cas_u32(p, old, value) atomic_cmpxchg(ACC_WORD(32, p), old, value)
#define acc_atomic_cas_u64(p, old, value) atom_cmpxchg(ACC_WORD(64, p), old, value)
#define acc_atomic_add_u32(p, value) atomic_add(ACC_WORD(32, p), value)
#define acc_atomic_add_u64(p, value) atom_add(ACC_WORD(64, p), value)
#define acc_atomic_exchange_u32(p, value) atomic_xchg(ACC_WORD(32, p), value)
#define acc_atomic_exchange_u64(p, value) atom_xchg(ACC_WORD(64, p), value)
#define acc_atomic_min_i32(p, value) atomic_min((volatile ACC_GLOBAL int *)(p), value)
#define acc_atomic_max_i32(p, value) atomic_max((volatile ACC_GLOBAL int *)(p), value)
#define acc_atomic_min_u32(p, value) atomic_min(ACC_WORD(32, p), value)
#define acc_atomic_max_u32(p, value) atomic_max(ACC_WORD(32, p), value)
#define acc_group_add_u32(p, value) atomic_add((volatile ACC_GROUP unsigned *)(p), value)
#define acc_atomic_and_u32(p, value) atomic_and(ACC_WORD(32, p), value)
#define acc_atomic_or_u32(p, value) atomic_or(ACC_WORD(32, p), value)
#define acc_atomic_xor_u32(p, value) atomic_xor(ACC_WORD(32, p), value)
