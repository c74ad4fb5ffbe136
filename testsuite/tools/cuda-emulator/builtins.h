/* What NVRTC declares before a text, as host C++.  Threads change only where they wait, so a plain
   update is atomic.  */

#include <math.h>
#include <stdlib.h>

#include "threads.h"

#define __CUDACC__
#define __CUDA_ARCH__ 900
#define __device__
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __shared__ thread_local
#define asm(...)

#define __threadfence() ((void)0)
#define __syncthreads() ((void)emulator_sync_block(__COUNTER__, 0))
#define __syncthreads_or(vote) emulator_sync_block(__COUNTER__, vote)
#define __syncwarp() ((void)emulator_shuffle(__COUNTER__, ~0U, 0, 0))
#define __shfl_sync(...) shuffle_from(__COUNTER__, __VA_ARGS__)
#define __shfl_down_sync(...) shuffle_down(__COUNTER__, __VA_ARGS__)
#define __builtin_assume_aligned(address, bytes) aligned(address, bytes)
#define __cvta_global_to_generic(bits) ((void *)(bits))

struct alignas(16) double2 {
    double x, y;
};

template <class To, class From> static To same_bits(From value)
{
    To result{};
    __builtin_memcpy(&result, &value, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
    return result;
}

#define __uint_as_float (same_bits<float, unsigned>)
#define __float_as_uint (same_bits<unsigned, float>)
#define __longlong_as_double (same_bits<double, long long>)
#define __double_as_longlong (same_bits<long long, double>)
#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __umul64hi(a, b) ((unsigned long long)((unsigned __int128)(a) * (b) >> 64))

static inline int __clz(int x)
{
    return x ? __builtin_clz(x) : 32;
}

static inline int __clzll(long long x)
{
    return x ? __builtin_clzll(x) : 64;
}

static inline void *aligned(const void *address, size_t bytes)
{
    if ((uintptr_t)address % bytes)
        emulator_reject("an address lacks the alignment that is assumed");
    return (void *)address;
}

#define ACC_READ_ONLY(type, address) __ldg((type const *)(address))
template <class T> static T __ldg(const T *address)
{
    emulator_watch(aligned(address, sizeof(T)), sizeof(T));
    return *address;
}

/* Types shorter than int are promoted, as CUDA's overloads do.  */
template <class T>
static auto shuffle_from(int site, unsigned mask, T value, unsigned lane, unsigned width = 32)
{
    if (!width || width > EMULATOR_WARP || width & (width - 1))
        emulator_reject("the width of a shuffle is no power of two up to 32");
    unsigned source = emulator_lane() / width * width + lane % width;
    return +same_bits<T>(emulator_shuffle(site, mask, same_bits<uint64_t>(value), source));
}

template <class T>
static auto shuffle_down(int site, unsigned mask, T value, unsigned distance, unsigned width = 32)
{
    unsigned lane = emulator_lane() % width;
    return shuffle_from(site, mask, value, lane + distance < width ? lane + distance : lane, width);
}

#define EMULATED_ATOMIC(name, result)                                                              \
    template <class T> static T name(T *address, decltype(T()) a, decltype(T()) b = 0)             \
    {                                                                                              \
        T old = *(T *)aligned(address, sizeof(T));                                                 \
        *address = result;                                                                         \
        return old;                                                                                \
    }

EMULATED_ATOMIC(atomicCAS, old == a ? b : old)
EMULATED_ATOMIC(atomicAdd, old + a)
EMULATED_ATOMIC(atomicExch, a)
EMULATED_ATOMIC(atomicAnd, (old & a))
EMULATED_ATOMIC(atomicOr, old | a)
EMULATED_ATOMIC(atomicXor, old ^ a)
EMULATED_ATOMIC(atomicMin, old > a ? a : old)
EMULATED_ATOMIC(atomicMax, old < a ? a : old)
EMULATED_ATOMIC(atomicInc, old >= a ? 0 : old + 1)

/* Calls KERNEL with the values that PARAMETERS point to.  A braced list is evaluated in order.  */
template <class... T> static void call_kernel(void (*kernel)(T...), void **parameters)
{
    struct call {
        call(void (*kernel)(T...), T... values)
        {
            kernel(values...);
        }
    };
    call{kernel, *(T *)*parameters++...};
}
