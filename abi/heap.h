/* The part of the contract in abi.h for objects that were built with a memory mode.  */

#ifndef ACCOFFLOAD_ABI_HEAP_H
#define ACCOFFLOAD_ABI_HEAP_H

#include <stddef.h>
#include <stdint.h>

enum accrt_memory {
    ACCRT_MEMORY_SEPARATE,
    ACCRT_MEMORY_PINNED,
    ACCRT_MEMORY_MANAGED,
    ACCRT_MEMORY_UNIFIED,
};

/* The first constructor of such an object.  */
void accrt_use_memory(intptr_t mode);

/* Pinned and managed objects call these in place of the functions that they are named after.  */
void *accrt_malloc(size_t size);
void *accrt_calloc(size_t count, size_t size);
void *accrt_realloc(void *block, size_t size);
void *accrt_reallocarray(void *block, size_t count, size_t size);
void *accrt_aligned_alloc(size_t alignment, size_t size);
int accrt_posix_memalign(void **block, size_t alignment, size_t size);
void *accrt_valloc(size_t size);
char *accrt_strdup(const char *text);
char *accrt_strndup(const char *text, size_t most);
void *accrt_new(size_t size);
void *accrt_new_array(size_t size);
void *accrt_new_aligned(size_t size, size_t alignment);
void *accrt_new_array_aligned(size_t size, size_t alignment);
void *accrt_new_nothrow(size_t size, const void *tag);
void *accrt_new_array_nothrow(size_t size, const void *tag);

/* They have weak definitions of free, realloc and malloc_usable_size, which call these.  */
void accrt_any_free(void *block);
void *accrt_any_realloc(void *block, size_t size);
size_t accrt_any_usable_size(void *block);

/* Follows a call of gfortran's library that may have allocated *DATA, which was BEFORE.  It moves the
   block to where the object's own are.  */
void accrt_adopt(void **data, const void *before);

#endif
