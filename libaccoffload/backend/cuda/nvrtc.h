/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Finding an NVRTC that supports a GPU, and calling it.  That needs neither a GPU nor the driver.  */

#ifndef ACCOFFLOAD_CUDA_NVRTC_H
#define ACCOFFLOAD_CUDA_NVRTC_H

#include <stdbool.h>

#include "base/cache.h"

struct cuda_target {
    int architecture;   /* 90 for compute capability 9.0 */
    int driver_version; /* 12040 for CUDA 12.4; 0 if any will do */
};

/* One version of NVRTC, for one target.  */
struct cuda_compiler {
    const struct nvrtc *library; /* null if there is none */
    int major, minor;
    int architecture;     /* the newest that it knows and the GPU runs */
    bool is_native;       /* that is the GPU's own, so it makes a cubin and not PTX */
    const char *why_none; /* ... and what to install */
};

/* The answer for a target lasts as long as the process.  */
const struct cuda_compiler *nvrtc_for(struct cuda_target target);

/* Returns the code for TEXT, which messages call NAME, or else nothing with a *LOG to free.  OPTIONS end
   with null, and come after that for the architecture.  Any thread may call this.  */
struct binary nvrtc_compile(const struct cuda_compiler *compiler, const char *text,
                            const char *name, const char *const *options, char **log);

#endif
