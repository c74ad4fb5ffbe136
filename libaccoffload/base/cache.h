/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Compiled kernels on disk.  An entry holds its whole key and a checksum, so a
   damaged or foreign one is merely a miss.  Nothing here fails: an unusable
   folder only means that nothing is kept.  */

#ifndef ACCOFFLOAD_CACHE_H
#define ACCOFFLOAD_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct binary {
    unsigned char *data; /* from malloc; null when there is none */
    size_t size;
};

/* Returns what is stored under KEY, for the caller to free.  KEY spells out
   all that the binary depends on: source, options, device and compiler.  */
struct binary cache_load(const char *key);

/* Stores BINARY under KEY.  Readers see the old entry or the whole new one.  To stay within
   ACCOFFLOAD_CACHE_SIZE, it deletes the entries that were used longest ago, and no other file.  */
void cache_store(const char *key, struct binary binary);

/* Claims the making of the entry for KEY, until cache_release gets the result.  If another thread or
   process has the claim, it WAITS or else fails.  Failure gives -1, also for an unusable folder.  */
int cache_claim(const char *key, bool waits);
void cache_release(int claim);

/* Returns a digest of the SIZE bytes at DATA.  Tuning files hold it, so it must never change.  */
uint64_t cache_hash(const void *data, size_t size);

/* Makes the folders above PATH, for this user alone.  */
void cache_make_parents(char *path);

#endif
