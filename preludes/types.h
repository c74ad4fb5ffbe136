/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Types and objects, in both dialects.  Memory is reached through acc_TYPE
   where C's aliasing rules hold, and through acc_any_TYPE elsewhere.  */

#define ACC_TYPE(type, name)                                                                       \
    typedef type acc_##name;                                                                       \
    typedef acc_##name __attribute__((may_alias)) acc_any_##name;

ACC_TYPE(signed char, i8)
ACC_TYPE(unsigned char, u8)
ACC_TYPE(short, i16)
ACC_TYPE(unsigned short, u16)
ACC_TYPE(int, i32)
ACC_TYPE(unsigned, u32)
ACC_TYPE(long, i64)
ACC_TYPE(unsigned long, u64)
ACC_TYPE(float, f32)
#ifdef ACC_HAS_FP64
ACC_TYPE(double, f64)
#endif
ACC_TYPE(ACC_GLOBAL char *, ptr)
typedef void acc_void;

/* A struct, union or array.  */
#define ACC_BLOB(size, alignment, word)                                                            \
    typedef struct __attribute__((may_alias, aligned(alignment))) {                                \
        word words[(size) / sizeof(word)];                                                         \
    } acc_blob##size##_##alignment;

/* Each of these declares NAME as the address of an object.  */
#define ACC_THREAD_OBJECT(type, name)                                                              \
    type name##_storage;                                                                           \
    ACC_THREAD char *name = (ACC_THREAD char *)&name##_storage
#define ACC_GROUP_OBJECT(type, name)                                                               \
    ACC_GROUP_STORAGE type name##_storage;                                                         \
    ACC_GROUP char *name = (ACC_GROUP char *)&name##_storage
#define ACC_FRAME_OBJECT(frame, name, offset)                                                      \
    acc_ptr name = acc->frames[frame] + (ACC_FRAME_AT(frame) + (offset))
#define ACC_FRAME_ARRAY(frame, name, number)                                                       \
    acc_ptr name = acc->frames[frame] + (ACC_FRAME_AT(frame) + (number)) * (acc_i64)acc->array_bytes
/* The copies that a worker's lanes have of one object lie together.  Those that are interleaved have
   no stride.  */
#define ACC_LANE_FRAME_OBJECT(name, offset, stride)                                                \
    acc_ptr name = acc->frames[2] +                                                                \
                   ((ACC_FRAME_AT(2) + (offset)) * acc->lanes + (acc_i64)(stride)*acc->own_lane)
#define ACC_LANE_FRAME_ARRAY(name, number, has_stride)                                             \
    acc_ptr name = acc->frames[5] +                                                                \
                   ((ACC_FRAME_AT(5) + (number)) * acc->lanes + (has_stride)*acc->own_lane) *      \
                       (acc_i64)acc->array_bytes

/* The gpu schedule's macros, for a dialect without warps; see preludes/cuda.h.  */
#ifndef ACC_SPAN
#define ACC_SPAN(team) 1u
#define ACC_SPAN_SHIFT(span) 0u
#define ACC_SHUFFLE_DOWN(value, distance) (value)
#define ACC_SHUFFLE_FIRST(value, span) (value)
#define ACC_TEAM_BARRIER(team) ACC_BARRIER()
#define ACC_READ_ONLY(type, address) (*(ACC_GLOBAL type *)(address))
#define ACC_ALIGNED(address, bytes) (address)
#define ACC_ROLLED
#define ACC_FINISH_KERNEL ACC_KERNEL
#define ACC_FINISH(name)
#endif

/* The runtime defines these when it joins units; see abi.h.  */
#ifndef ACC_UNIT
#define ACC_UNIT 0
#define ACC_CONSTANTS_AT 0
#define ACC_FRAME_AT(frame) 0L
#define ACC_FRAME_ROOM(frame) 0L
#endif

#define ACC_PASTE(name, unit) name##_u##unit
#define ACC_ROUTINE(name, unit) ACC_PASTE(name, unit)
#define ACC_OWN(name) ACC_ROUTINE(name, ACC_UNIT)

/* What one thread's functions share.  */
typedef struct {
    acc_ptr constants;
    acc_ptr frames[6];
    ACC_GROUP char *exchange;
    acc_u64 array_bytes, grid;
    int own_lane, lanes;
    acc_u32 thread; /* differs between those that run together */
    int has_failed, bad_accesses;
} acc_context;

#define ACC_CONTEXT __attribute__((unused)) ACC_THREAD acc_context *acc
#define ACC_CONSTANTS (acc->constants + ACC_CONSTANTS_AT)
#define ACC_SERVICES (*(ACC_GLOBAL acc_any_ptr *)(acc->constants - 8))
#define acc_has_failed(acc, unused) ((acc)->has_failed)
#ifndef ACC_SLOT
#define ACC_SLOT(index) (acc_arguments.slots[index])
#endif

/* See ACCRT_OPENCL_SLOTS in abi.h.  A slot that may be in memory is read once, before any loop.  */
#define ACC_PARAMETER_SLOTS(count) ((count) < ACC_MOST_SLOTS ? (count) : ACC_MOST_SLOTS)
#define ACC_OTHER_SLOTS ((ACC_GLOBAL acc_u64 *)ACC_POINTER(ACC_SLOT(sizeof acc_arguments / 8 - 1)))
#define ACC_LATE_SLOT(index)                                                                       \
    const acc_u64 acc_slot##index = (index) + 1 < ACC_MOST_SLOTS                                   \
                                        ? ACC_SLOT((index) % ACC_MOST_SLOTS)                       \
                                        : ACC_OTHER_SLOTS[(index) + 1 - ACC_MOST_SLOTS]

#define ACC_GRID(dimension) ((acc_u32)(acc->grid >> ((dimension) == 2 ? 32 : 0)))
#define ACC_GANGS_IN(dimension)                                                                    \
    ((acc_u64)((dimension) < 3 ? ACC_GRID(dimension) : ACC_GANGS / (ACC_GRID(1) * ACC_GRID(2))))
#define ACC_GANG_IN(dimension)                                                                     \
    (ACC_GANG / ((dimension) > 1 ? ACC_GRID(1) : 1) / ((dimension) > 2 ? ACC_GRID(2) : 1) %        \
     ACC_GANGS_IN(dimension))

/* The frames of one level, as sizes and as places from START on.  */
#define ACC_SIZE(i, is_linked, bytes, arrays)                                                      \
    ((bytes) + (is_linked)*ACC_FRAME_ROOM(i) +                                                     \
     ((arrays) + (is_linked)*ACC_FRAME_ROOM((i) + 3)) * acc->array_bytes)
#define ACC_PLACE(i, is_linked, bytes, start, copies)                                              \
    acc->frames[i] = (start) + (is_linked)*ACC_FRAME_ROOM(i) * (copies);                           \
    acc->frames[(i) + 3] =                                                                         \
        acc->frames[i] +                                                                           \
        ((bytes) + (is_linked)*ACC_FRAME_ROOM((i) + 3) * acc->array_bytes) * (copies)

/* Starts a kernel, given what it has in each frame.  */
#define ACC_BEGIN(is_linked, gang, worker, lane, gang_arrays, worker_arrays, lane_arrays)          \
    acc_context acc_state;                                                                         \
    ACC_CONTEXT = &acc_state;                                                                      \
    acc->constants = ACC_POINTER(ACC_SLOT(0));                                                     \
    acc->exchange = (ACC_GROUP char *)acc_exchange;                                                \
    acc->grid = ACC_SLOT(4);                                                                       \
    acc->array_bytes = ACC_SLOT(5);                                                                \
    acc->own_lane = (int)ACC_LANE, acc->lanes = (int)ACC_LANES;                                    \
    acc->thread = (acc_u32)((ACC_GANG * ACC_WORKERS + ACC_WORKER) * ACC_LANES + ACC_LANE);         \
    acc->has_failed = acc->bad_accesses = 0;                                                       \
    acc_u64 acc_gang_bytes = ACC_SIZE(0, is_linked, gang, gang_arrays);                            \
    acc_u64 acc_worker_bytes = ACC_SIZE(1, is_linked, worker, worker_arrays);                      \
    acc_u64 acc_lane_bytes = ACC_SIZE(2, is_linked, lane, lane_arrays);                            \
    acc_u64 acc_row_bytes = acc_worker_bytes + ACC_LANES * acc_lane_bytes;                         \
    acc_ptr acc_gang_start =                                                                       \
        ACC_POINTER(ACC_SLOT(1)) + ACC_GANG * (acc_gang_bytes + ACC_WORKERS * acc_row_bytes);      \
    acc_ptr acc_row_start = acc_gang_start + acc_gang_bytes + ACC_WORKER * acc_row_bytes;          \
    ACC_PLACE(0, is_linked, gang, acc_gang_start, 1);                                              \
    ACC_PLACE(1, is_linked, worker, acc_row_start, 1);                                             \
    ACC_PLACE(2, is_linked, lane, acc_row_start + acc_worker_bytes, ACC_LANES)
