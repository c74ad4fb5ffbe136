/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Compiled kernels on disk.  An entry holds its whole key and a checksum, so a
   damaged or foreign one is merely a miss.  Nothing here fails: an unusable
   folder only means that nothing is kept.  */

#ifndef ACCOFFLOAD_CACHE_H
#define ACCOFFLOAD_CACHE_H

#include <stddef.h>

struct binary {
    unsigned char *data; /* from malloc; null when there is none */
    size_t size;
};

/* Returns what is stored under KEY, for the caller to free.  KEY spells out
   all that the binary depends on: source, options, device and compiler.  */
struct binary cache_load(const char *key);

/* Stores BINARY under KEY.  Readers see the old entry or the whole new one.  */
void cache_store(const char *key, struct binary binary);

#endif
