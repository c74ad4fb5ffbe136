/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* malloc without locks, which the lanes of a GPU cannot wait on.  Sizes are powers of
   two, and freed blocks wait in a list for each.  A block follows two words: its
   size's logarithm, and the next in its list.

   The heap starts with many sets of lists, so that threads seldom meet at one.  A list is
   a block's offset in units of 16 bytes, with a count of changes from bit 32 on.  */

#define ACC_HEAP_WORD(offset) (*(ACC_GLOBAL acc_any_u64 *)(ACC_SERVICES + (offset)))
#define ACC_HEAP ((acc_ptr)ACC_HEAP_WORD(16))
#define ACC_HEAP_SETS ((acc_u32)(ACC_HEAP_WORD(24) >> 15) + 1)
#define ACC_HEAP_LIST(set, size_class)                                                             \
    (ACC_HEAP + 256 * (acc_u64)(set) + 8 * (acc_u64)((size_class)-4))
/* All threads share the larger blocks.  */
#define ACC_HEAP_IS_SMALL(size_class) ((size_class) <= 16)
#define ACC_HEAP_OWN_SET(size_class)                                                               \
    (ACC_HEAP_IS_SMALL(size_class) ? acc->thread % ACC_HEAP_SETS : 0)

ACC_FUNCTION acc_ptr acc_heap_reuse(ACC_CONTEXT, acc_ptr list)
{
    acc_u64 old, seen = acc_atomic_load_u64(list);
    while ((acc_u32)seen) {
        acc_ptr block = ACC_HEAP + 16 * (acc_u64)(acc_u32)seen;
        old = seen;
        ACC_FENCE();
        seen =
            acc_atomic_cas_u64(list, old, ((old >> 32) + 1) << 32 | acc_atomic_load_u32(block - 8));
        ACC_FENCE();
        if (seen == old)
            return block;
    }
    return 0;
}

/* A small block that does not fit uses up the rest, so that its threads need not try again.  */
ACC_FUNCTION acc_ptr acc_heap_take(ACC_CONTEXT, acc_u32 size_class)
{
    acc_ptr taken = ACC_SERVICES + 32;
    acc_u64 start = 256 * (acc_u64)ACC_HEAP_SETS, room = ACC_HEAP_WORD(24);
    acc_u64 size = (1UL << size_class) + 16, old, seen = acc_atomic_load_u64(taken);
    do {
        old = seen;
        if (start + old + size > room)
            return 0;
        if (ACC_HEAP_IS_SMALL(size_class))
            seen = old = acc_atomic_add_u64(taken, size);
        else
            seen = acc_atomic_cas_u64(taken, old, old + size);
    } while (seen != old);
    if (start + old + size > room)
        return 0;
    acc_atomic_exchange_u32(ACC_HEAP + start + old, size_class);
    return ACC_HEAP + start + old + 16;
}

ACC_FUNCTION acc_ptr acc_heap_malloc(ACC_CONTEXT, acc_u64 size)
{
    if (size > ACC_HEAP_WORD(24) || size > 1UL << 35)
        return 0;
    acc_u32 size_class = size <= 16 ? 4 : (acc_u32)(64 - acc_clz_u64(size - 1));
    acc_ptr block = acc_heap_reuse(acc, ACC_HEAP_LIST(ACC_HEAP_OWN_SET(size_class), size_class));
    if (!block)
        block = acc_heap_take(acc, size_class);
    for (acc_u32 i = 0; !block && ACC_HEAP_IS_SMALL(size_class) && i < ACC_HEAP_SETS; i++)
        block = acc_heap_reuse(acc, ACC_HEAP_LIST((acc->thread + i) % ACC_HEAP_SETS, size_class));
    return block;
}

ACC_INLINE int acc_is_outside_heap(ACC_CONTEXT, acc_ptr block)
{
    return block && (acc_u64)block - ACC_HEAP_WORD(16) >= ACC_HEAP_WORD(24);
}

ACC_FUNCTION void acc_heap_free(ACC_CONTEXT, acc_ptr block)
{
    if (!block)
        return;
    acc_u32 size_class = acc_atomic_load_u32(block - 16);
    acc_ptr list = ACC_HEAP_LIST(ACC_HEAP_OWN_SET(size_class), size_class);
    acc_u64 offset = ((acc_u64)block - ACC_HEAP_WORD(16)) / 16, old,
            seen = acc_atomic_load_u64(list);
    do {
        old = seen;
        acc_atomic_exchange_u32(block - 8, (acc_u32)old);
        ACC_FENCE();
        seen = acc_atomic_cas_u64(list, old, ((old >> 32) + 1) << 32 | offset);
    } while (seen != old);
}

ACC_FUNCTION acc_ptr acc_heap_calloc(ACC_CONTEXT, acc_u64 count, acc_u64 size)
{
    acc_ptr block = size && count > ~0UL / size ? 0 : acc_heap_malloc(acc, count * size);
    if (block)
        acc_memset(block, 0, count * size);
    return block;
}

ACC_FUNCTION acc_ptr acc_heap_realloc(ACC_CONTEXT, acc_ptr old, acc_u64 size)
{
    acc_u64 room = old ? 1UL << acc_atomic_load_u32(old - 16) : 0;
    if (old && size <= room)
        return old;
    acc_ptr block = acc_heap_malloc(acc, size);
    if (block && old) {
        acc_memmove(block, old, room);
        acc_heap_free(acc, old);
    }
    return block;
}
