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
#define ACC_FRAME_OBJECT(frame, name, offset) acc_ptr name = (frame) + (offset)

#define ACC_SLOT(index) (acc_arguments.slots[index])
#define ACC_EXCHANGE ((ACC_GROUP char *)acc_exchange)

/* Finds this thread's frames, given the bytes of each.  */
#define ACC_FRAMES(frames, gang, worker, lane)                                                     \
    acc_u64 acc_row_bytes = (worker) + ACC_LANES * (lane);                                         \
    acc_ptr acc_gang_frame = (frames) + ACC_GANG * ((gang) + ACC_WORKERS * acc_row_bytes);         \
    acc_ptr acc_worker_frame = acc_gang_frame + (gang) + ACC_WORKER * acc_row_bytes;               \
    acc_ptr acc_lane_frame = acc_worker_frame + (worker) + ACC_LANE * (lane)
