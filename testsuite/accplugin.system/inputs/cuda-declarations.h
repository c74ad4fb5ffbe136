/* This compiles only if what the runtime and its double declare of CUDA is what the toolkit does.
   cuda.exp adds the types and constants.  */

#include <cuda.h>
#include <cudaTypedefs.h>
#include <nvrtc.h>

#define SPELL(name) #name
#define SYMBOL(name) SPELL(name)
#define SAME_TYPE(a, b) __builtin_types_compatible_p(a, b)
#define SAME_FUNCTION(function, type, symbol)                                                      \
    _Static_assert(SAME_TYPE(__typeof__(function), type), "the type of " symbol);                  \
    _Static_assert(__builtin_strcmp(SYMBOL(function), symbol) == 0, "the symbol " symbol);

/* Two enumerations are never compatible, but each is with the integer that holds it.  */
#define CHECK_TYPE(name)                                                                           \
    _Static_assert(SAME_TYPE(OUR_##name, name) ||                                                  \
                       (SAME_TYPE(OUR_##name, unsigned) && SAME_TYPE(name, unsigned)),             \
                   "the type " #name);
#define CHECK_CONSTANT(name) _Static_assert((long)OUR_##name == (long)name, "the value of " #name);

/* Drivers before CUDA 12.8 lack the second version, and later ones keep the first.  */
#undef cuEventElapsedTime
extern __typeof__(*(PFN_cuEventElapsedTime_v2000)0) cuEventElapsedTime;
/* Likewise before CUDA 12.2.  */
#undef cuMemPrefetchAsync
extern __typeof__(*(PFN_cuMemPrefetchAsync_v8000)0) cuMemPrefetchAsync;

#define CUDA_FUNCTION(name, suffix, parameters)                                                    \
    SAME_FUNCTION(cu##name, CUresult parameters, "cu" #name suffix)
#include "driver.def"

#define NVRTC_FUNCTION(name, result, parameters)                                                   \
    SAME_FUNCTION(nvrtc##name, result parameters, "nvrtc" #name)
#include "compiler.def"

_Static_assert(NVRTC_SUCCESS == 0 && SAME_TYPE(nvrtcResult, unsigned) &&
                   sizeof(nvrtcProgram) == sizeof(void *),
               "the types of NVRTC");

#define DOUBLE_ERROR(name, code) _Static_assert(CUDA_ERROR_##name == code, "the code of " #name);
#include "errors.def"
