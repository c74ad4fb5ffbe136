/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The table that checked kernels consult, and then, for kernel text only, the checks themselves.
   They replace the macros of the plugin's preludes/accesses.h.  */

#ifndef ACCOFFLOAD_CHECK_KERNEL_H
#define ACCOFFLOAD_CHECK_KERNEL_H

/* The table is an array of 64-bit words.  Its address is this far before the constants.  */
enum { CHECK_TABLE_BEFORE = 16 };

enum {
    /* The kernel writes these, about its first bad access.  */
    CHECK_HAS_FAULT,
    CHECK_FAULT_SITE,
    CHECK_FAULT_SLOT,
    CHECK_FAULT_USE,
    CHECK_FAULT_ADDRESS,
    CHECK_FAULT_SIZE,
    /* Where bad reads and writes go instead.  */
    CHECK_ZEROS,
    CHECK_SINK,
    CHECK_TRUSTS_UNKNOWN, /* whether an address may lie in no area */
    CHECK_AREA_COUNT,
    CHECK_AREAS,   /* the number of their first word; they are in address order */
    CHECK_REACHES, /* for each slot, the start and the end of what it may lead to */
};

/* The words of an area.  Its marks are 0, CHECK_FORBIDDEN or an address.  */
enum { AREA_START, AREA_END, AREA_MARKS, AREA_IS_TOUCHED, AREA_WORDS };
enum { CHECK_FORBIDDEN = 1 };

/* Each aligned 8 bytes of a mapping have 32 bits of marks, with a bit for each byte from these on.
   A byte counts as read if the launch had not written it before, and else as reread.  */
enum { MARK_READ = 0, MARK_WRITTEN = 8, MARK_UNSET = 16, MARK_REREAD = 24 };

/* What new device memory is filled with.  */
enum { CHECK_UNSET_BYTE = 0xa7 };

/* A site's number has its unit's from this bit on.  */
enum { CHECK_UNIT_SHIFT = 24 };

/* What an access does.  Unlike a READ, a COPY may move bytes that have no value.  */
enum { USE_PLACES = 0, USE_COPY = 1, USE_WRITE = 2, USE_UPDATE = 3, USE_READ = 5 };

#ifdef ACC_GLOBAL

#define ACC_RUNAWAY 100000
#define ACC_WORDS ACC_GLOBAL acc_any_u64 *
#define ACC_TABLE ((ACC_WORDS) * (ACC_WORDS)(acc->constants - CHECK_TABLE_BEFORE))

/* Atomics are slow, but a simulator takes a plain load beside them for a race.  */
#ifdef ACC_IS_SIMULATED
#define ACC_PEEK(word) acc_atomic_or_u32(word, 0u)
#else
#define ACC_PEEK(word) (*(volatile ACC_GLOBAL acc_any_u32 *)(word))
#endif

/* Returns the last area that starts at or below ADDRESS.  The first starts at 0.  */
ACC_INLINE ACC_WORDS acc_check_find(ACC_WORDS table, acc_u64 address)
{
    ACC_WORDS area = table + table[CHECK_AREAS];
    for (acc_u64 count = table[CHECK_AREA_COUNT]; count > 1; count -= count / 2)
        if (area[count / 2 * AREA_WORDS + AREA_START] <= address)
            area += count / 2 * AREA_WORDS;
    return area;
}

ACC_INLINE void acc_check_mark(ACC_WORDS area, acc_u64 from, acc_u64 end, acc_u32 use,
                               acc_u32 is_unset)
{
    if (!ACC_PEEK(area + AREA_IS_TOUCHED))
        acc_atomic_or_u32(area + AREA_IS_TOUCHED, 1u);
    for (acc_u64 next; from < end; from = next) {
        next = (from | 7) < end ? (from | 7) + 1 : end;
        acc_ptr word = (acc_ptr)(area[AREA_MARKS] + 4 * (from / 8 - area[AREA_START] / 8));
        acc_u32 bytes = ((1u << (next - from)) - 1) << from % 8, old = ACC_PEEK(word);
        acc_u32 used = use & USE_COPY ? bytes : 0, read = used & ~(old >> MARK_WRITTEN);
        acc_u32 marks = read << MARK_READ | is_unset * read << MARK_UNSET |
                        (use & USE_WRITE ? bytes << MARK_WRITTEN : (used ^ read) << MARK_REREAD);
        if (marks & ~old)
            acc_atomic_or_u32(word, marks);
    }
}

/* Whether the kernel may touch the bytes from FROM up to END.  */
ACC_INLINE int acc_check_bounds(ACC_WORDS table, acc_u32 slot, acc_u64 from, acc_u64 end)
{
    ACC_WORDS reach = table + CHECK_REACHES + 2 * slot;
    while (from < end) {
        ACC_WORDS area = acc_check_find(table, from);
        if (from < reach[0] || from >= reach[1])
            return 0;
        if (from >= area[AREA_END])
            return (int)table[CHECK_TRUSTS_UNKNOWN];
        if (area[AREA_MARKS] == CHECK_FORBIDDEN)
            return 0;
        from = area[AREA_END] < reach[1] ? area[AREA_END] : reach[1];
    }
    return 1;
}

/* Whether the kernel may USE the SIZE bytes at ADDRESS.  It records either answer.  */
ACC_RARE_FUNCTION __attribute__((noinline)) int
acc_check(ACC_WORDS table, acc_u32 use, acc_u32 site, acc_u32 slot, acc_u64 size, acc_ptr address)
{
    acc_u64 from = (acc_u64)address, end = from + size;
    if (size && ((from | size) >> 63 || !acc_check_bounds(table, slot, from, end))) {
        if (!ACC_PEEK(table + CHECK_HAS_FAULT) && !acc_atomic_or_u32(table + CHECK_HAS_FAULT, 1u)) {
            table[CHECK_FAULT_SITE] = site;
            table[CHECK_FAULT_SLOT] = slot;
            table[CHECK_FAULT_USE] = use;
            table[CHECK_FAULT_ADDRESS] = from;
            table[CHECK_FAULT_SIZE] = size;
        }
        return 0;
    }
    /* Too many good values of one byte would look unset.  */
    acc_u32 is_unset = use == USE_READ && size > 1;
    for (acc_u64 i = 0; is_unset && i < size; i++)
        is_unset = (acc_u8)address[i] == CHECK_UNSET_BYTE;
    while (use && from < end) {
        ACC_WORDS area = acc_check_find(table, from);
        if (from >= area[AREA_END])
            break;
        if (area[AREA_MARKS])
            acc_check_mark(area, from, end < area[AREA_END] ? end : area[AREA_END], use, is_unset);
        from = area[AREA_END];
    }
    return 1;
}

/* Likewise, for a string of at most LIMIT bytes.  */
ACC_INLINE int acc_check_string(ACC_WORDS table, acc_u32 site, acc_u32 slot, acc_u64 limit,
                                acc_ptr text)
{
    for (acc_u64 i = 0; i < limit && (!i || text[i - 1]); i++)
        if (!acc_check(table, USE_COPY, site, slot, 1, text + i))
            return 0;
    return 1;
}

/* Likewise, for the elements that gfortran's descriptor ARRAY has, if any.  */
ACC_RARE_FUNCTION int acc_check_array(ACC_WORDS table, acc_u32 use, acc_u32 site, acc_u32 slot,
                                      acc_ptr array)
{
    ACC_GLOBAL acc_any_i64 *words = (ACC_GLOBAL acc_any_i64 *)array;
    if (!acc_check(table, USE_PLACES, site, slot, 40, array))
        return 0;
    if (!words[0])
        return 1;
    for (acc_i64 number = 0;; number++) {
        acc_i64 rest = number, index = 0;
        for (int k = 0; k < array[28]; k++) {
            acc_i64 extent = words[7 + 3 * k] - words[6 + 3 * k] + 1;
            if (extent <= 0)
                return 1;
            index += rest % extent * words[5 + 3 * k];
            rest /= extent;
        }
        if (rest)
            return 1;
        if (!acc_check(table, use, site, 0, words[2], (acc_ptr)(words[0] + index * words[2])))
            return 0;
    }
}

ACC_INLINE acc_ptr acc_check_address(ACC_CONTEXT, acc_u32 use, acc_u32 site, acc_u32 slot,
                                     acc_u64 size, acc_ptr address)
{
    if (acc_check(ACC_TABLE, use, site, slot, size, address))
        return address;
    acc->bad_accesses += acc->bad_accesses < ACC_RUNAWAY;
    return (acc_ptr)ACC_TABLE[use & USE_WRITE ? CHECK_SINK : CHECK_ZEROS];
}

#define ACC_SITE(site) (ACC_UNIT << CHECK_UNIT_SHIFT | (site))
#define ACC_MAY_COPY(site, slot, size, p) acc_check(ACC_TABLE, USE_COPY, site, slot, size, p)
#define ACC_MAY_WRITE(site, slot, size, p) acc_check(ACC_TABLE, USE_WRITE, site, slot, size, p)
#define ACC_MAY_SCAN(site, slot, size, p) acc_check_string(ACC_TABLE, site, slot, size, p)
#define ACC_MAY_RESULT(site, slot, size, p) acc_check_array(ACC_TABLE, USE_WRITE, site, slot, p)
#define ACC_MAY_PLACES(site, slot, size, p) acc_check_array(ACC_TABLE, USE_PLACES, site, slot, p)

#undef ACC_MAY
#define ACC_MAY(use, site, slot, size, address) ACC_MAY_##use(ACC_SITE(site), slot, size, address)
#undef ACC_ADDRESS
#define ACC_ADDRESS(use, site, slot, size, address)                                                \
    acc_check_address(acc, USE_##use, ACC_SITE(site), slot, size, address)
#undef ACC_LOAD
#define ACC_LOAD(type, site, slot, address)                                                        \
    (*(ACC_GLOBAL type *)ACC_ADDRESS(READ, site, slot, sizeof(type), address))

/* What the value reads must be marked before what the store writes.  */
#undef ACC_STORE
#define ACC_STORE(type, site, slot, address, value)                                                \
    do {                                                                                           \
        type acc_value = (value);                                                                  \
        acc_ptr acc_place = (address);                                                             \
        if (ACC_MAY(WRITE, site, slot, sizeof(type), acc_place))                                   \
            *(ACC_GLOBAL type *)acc_place = acc_value;                                             \
    } while (0)

/* A search that has left its data might never end.  */
#undef ACC_REPEAT
#define ACC_REPEAT while (acc->bad_accesses < ACC_RUNAWAY)

/* The table has no place for a thread's own memory, and checks do not vectorise.  */
#undef ACC_LANE_OBJECT
#define ACC_LANE_OBJECT(type, name, offset, stride) ACC_LANE_FRAME_OBJECT(name, offset, stride)
#define ACC_STAYS_SCALAR
#undef ACC_SIMD_SAFE
#define ACC_SIMD_SAFE
#undef ACC_SIMD_IF_SAFE
#define ACC_SIMD_IF_SAFE

#endif
#endif
