/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Compiles CUDA text with NVRTC: a unit's through the cache, and those of the other units meanwhile.  */

#ifndef ACCOFFLOAD_CUDA_COMPILER_H
#define ACCOFFLOAD_CUDA_COMPILER_H

#include "backend/backend.h"
#include "backend/cuda/nvrtc.h"

/* For when the driver refuses what NVRTC made.  */
#define CUDA_COMPILER_ADVICE                                                                       \
    "if NVRTC is newer than the driver, set CUDA_HOME to a toolkit that is not"

/* Returns a cubin for TARGET or, if NVRTC is older than the GPU, PTX text with
   its null byte.  The caller frees it.  Failure is fatal.  */
struct binary cuda_compile(const struct kernel_text *text, struct cuda_target target);

/* Likewise for hand-written CUDA C.  That may include files, so it is never cached.  */
struct binary cuda_compile_source(const struct kernel_source *source, struct cuda_target target);

/* Returns a cubin without the cache, or else nothing and *WHY.  */
struct binary cuda_compile_cubin(const struct kernel_text *text, int architecture,
                                 const char **why);

/* The operations of struct backend with the same names.  */
void cuda_build_ahead(struct kernel_text *texts, size_t count, struct cuda_target target);
void cuda_stop_building(void);

#endif
