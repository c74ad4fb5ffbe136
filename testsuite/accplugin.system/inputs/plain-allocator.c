/* A library that is built without the plugin.  */

#include <stdlib.h>

void *plain_allocate(size_t size)
{
    return malloc(size);
}

void *plain_grow(void *block, size_t size)
{
    return realloc(block, size);
}

void plain_release(void *block)
{
    free(block);
}
