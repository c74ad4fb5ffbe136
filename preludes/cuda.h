/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What differs between the dialects, for CUDA C as NVRTC takes it.  */

#define ACC_HAS_FP64
#define ACC_HAS_ATOMIC64

#define ACC_DEVICE_TYPE 5u
#define ACC_MOST_SLOTS 512
#define ACC_GLOBAL
#define ACC_GROUP
#define ACC_THREAD
#define ACC_GROUP_STORAGE __shared__
#define ACC_FUNCTION static __device__
#define ACC_RARE_FUNCTION static __device__ __noinline__
#define ACC_INLINE static __device__ __forceinline__
#define ACC_KERNEL(name, type) extern "C" __global__ void name(type acc_arguments)
#define ACC_SOLO_KERNEL ACC_KERNEL
#define ACC_SOLO
/* Accesses through such a pointer need not find out which memory it means.  */
#define ACC_POINTER(bits) ((acc_ptr)__cvta_global_to_generic(bits))
#define ACC_ZERO(type) (type{})

/* NVRTC 13.0 never finishes some kernels that read a parameter of over 128 bytes, unless it cannot
   tell where the values come from.  */
ACC_INLINE unsigned long acc_opaque(unsigned long value)
{
    asm("" : "+l"(value));
    return value;
}
#define ACC_SLOT(index)                                                                            \
    (sizeof acc_arguments > 128 ? acc_opaque(acc_arguments.slots[index])                           \
                                : acc_arguments.slots[index])

extern __shared__ unsigned long acc_exchange[];

#define ACC_GANG blockIdx.x
#define ACC_GANGS gridDim.x
#define ACC_WORKER threadIdx.y
#define ACC_WORKERS blockDim.y
#define ACC_LANE threadIdx.x
#define ACC_LANES blockDim.x
#define ACC_FENCE() __threadfence()
#define ACC_BARRIER() __syncthreads()
#define ACC_SIMD_NEVER
#define ACC_ROLLED _Pragma("unroll 1")
#define ACC_ALIGNED(address, bytes) ((acc_ptr)__builtin_assume_aligned(address, bytes))

/* Unlike __ldg, these can be merged and taken out of loops.  A pointer that the kernel has not stored
   means global memory.  */
#ifndef ACC_READ_ONLY
#define ACC_READER(type, word, ptx, constraint, result)                                            \
    ACC_INLINE type acc_read_only(type const *address)                                             \
    {                                                                                              \
        word value;                                                                                \
        asm("ld.global.nc." ptx " %0, [%1];" : constraint(value) : "l"(address));                  \
        return result;                                                                             \
    }
ACC_READER(signed char, int, "s8", "=r", (signed char)value)
ACC_READER(unsigned char, int, "u8", "=r", (unsigned char)value)
ACC_READER(short, short, "s16", "=h", value)
ACC_READER(unsigned short, unsigned short, "u16", "=h", value)
ACC_READER(int, int, "s32", "=r", value)
ACC_READER(unsigned, unsigned, "u32", "=r", value)
ACC_READER(long, long, "s64", "=l", value)
ACC_READER(unsigned long, unsigned long, "u64", "=l", value)
ACC_READER(float, float, "f32", "=f", value)
ACC_READER(double, double, "f64", "=d", value)
ACC_READER(char *, unsigned long, "u64", "=l", (char *)__cvta_global_to_generic(value))
#define ACC_READ_ONLY(type, address) acc_read_only((type const *)(address))
#endif

/* The largest power of two that divides both a warp and a team of that size.  Shuffles name all
   32 threads, so a block with a partial warp does without.  */
#define ACC_SPAN(team) (blockDim.x * blockDim.y % 32 ? 1u : ((team) | 32u) & -((team) | 32u))
#define ACC_SPAN_SHIFT(span) ((acc_u32)(31 - __clz((int)(span))))
#define ACC_SHUFFLE_DOWN(value, distance) __shfl_down_sync(~0u, value, distance)
#define ACC_SHUFFLE_FIRST(value, span)                                                             \
    ((span) > 1 ? __shfl_sync(~0u, value, 0, (int)(span)) : (value))
#define ACC_TEAM_BARRIER(team)                                                                     \
    ((team) > 1 && ACC_SPAN(team) == (team) ? __syncwarp() : __syncthreads())

/* Whether every other block has come here, and so has written its partial results.  The last one
   takes the count back to zero.  */
ACC_INLINE bool acc_is_last_gang(unsigned *count)
{
    bool is_last = false;
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        __threadfence();
        is_last = atomicInc(count, gridDim.x - 1) == gridDim.x - 1;
        if (is_last)
            __threadfence();
    }
    return __syncthreads_or(is_last);
}

/* See ACCRT_FINISHES_ITSELF in abi.h.  */
#define ACC_FINISH_KERNEL(name, type) ACC_INLINE void name(const type &acc_arguments)
#define ACC_FINISH(name)                                                                           \
    if (acc_is_last_gang((unsigned *)ACC_POINTER(ACC_SLOT(1) - 64)))                               \
    name(acc_arguments)

/* A pointer can reach a thread's own memory here, so the frame is not needed.  */
#define ACC_LANE_OBJECT(type, name, offset, stride) ACC_THREAD_OBJECT(type, name)

#define acc_f32_from_bits __uint_as_float
#define acc_f64_from_bits(x) __longlong_as_double((long long)(x))
#define acc_u32_from_bits __float_as_uint
#define acc_u64_from_bits(x) ((acc_u64)__double_as_longlong(x))
#define acc_clz_u32(x) __clz((int)(x))
#define acc_clz_u64(x) __clzll((long long)(x))
#define acc_popcount_u32(x) __popc(x)
#define acc_popcount_u64(x) __popcll(x)
#define acc_magnitude_i32(x) ((acc_u32)abs((int)(x)))
#define acc_magnitude_i64(x) ((acc_u64)llabs(x))
#define acc_high_product(a, b) ((acc_u64)__umul64hi(a, b))

#define ACC_WORD32(p) ((unsigned *)(p))
#define ACC_WORD64(p) ((unsigned long long *)(p))
#define acc_atomic_cas_u32(p, old, value) atomicCAS(ACC_WORD32(p), old, value)
#define acc_atomic_cas_u64(p, old, value) atomicCAS(ACC_WORD64(p), old, value)
#define acc_atomic_add_u32(p, value) atomicAdd(ACC_WORD32(p), value)
#define acc_atomic_add_u64(p, value) atomicAdd(ACC_WORD64(p), value)
#define acc_atomic_exchange_u32(p, value) atomicExch(ACC_WORD32(p), value)
#define acc_atomic_exchange_u64(p, value) atomicExch(ACC_WORD64(p), value)
#define acc_atomic_and_u32(p, value) atomicAnd(ACC_WORD32(p), value)
#define acc_atomic_or_u32(p, value) atomicOr(ACC_WORD32(p), value)
#define acc_atomic_xor_u32(p, value) atomicXor(ACC_WORD32(p), value)
#define acc_atomic_and_u64(p, value) atomicAnd(ACC_WORD64(p), value)
#define acc_atomic_or_u64(p, value) atomicOr(ACC_WORD64(p), value)
#define acc_atomic_xor_u64(p, value) atomicXor(ACC_WORD64(p), value)
#define acc_atomic_min_i32(p, value) atomicMin((int *)(p), value)
#define acc_atomic_max_i32(p, value) atomicMax((int *)(p), value)
#define acc_atomic_min_u32(p, value) atomicMin(ACC_WORD32(p), value)
#define acc_atomic_max_u32(p, value) atomicMax(ACC_WORD32(p), value)
#define acc_atomic_min_i64(p, value) atomicMin((long long *)(p), value)
#define acc_atomic_max_i64(p, value) atomicMax((long long *)(p), value)
#define acc_atomic_min_u64(p, value) atomicMin(ACC_WORD64(p), value)
#define acc_atomic_max_u64(p, value) atomicMax(ACC_WORD64(p), value)
#define acc_atomic_load_u32(p) (*(volatile unsigned *)(p))
#define acc_atomic_load_u64(p) (*(volatile unsigned long *)(p))
#define acc_group_add_u32 acc_atomic_add_u32
#define acc_atomic_add_f32(p, value) atomicAdd((float *)(p), value)
#if __CUDA_ARCH__ >= 600
#define acc_atomic_add_f64(p, value) atomicAdd((double *)(p), value)
#endif
