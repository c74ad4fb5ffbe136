/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Records of what kernels print and fail with, for the host to format.  The offsets
   are those of accrt_services in abi.h.  */

/* Puts BYTE at *END of RECORD, unless that is null.  */
ACC_INLINE void acc_record_byte(acc_ptr record, ACC_THREAD acc_u32 *end, acc_u64 byte)
{
    if (record)
        record[*end] = (char)byte;
    ++*end;
}

ACC_INLINE void acc_record_text(acc_ptr record, ACC_THREAD acc_u32 *end, acc_ptr text,
                                acc_u32 limit)
{
    for (acc_u32 i = 0; text && i < limit && text[i]; i++)
        acc_record_byte(record, end, (acc_u64)text[i]);
    acc_record_byte(record, end, 0);
}

ACC_INLINE int acc_is_modifier(char c)
{
    return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == ' ' || c == '#' || c == '\'' ||
           c == '.' || c == '*' || c == 'h' || c == 'l' || c == 'L' || c == 'j' || c == 'z' ||
           c == 't' || c == 'Q';
}

/* Whether the conversion that ends at FORMAT takes a real of two words.  */
ACC_INLINE int acc_is_extended(acc_ptr format)
{
    int c = *format | 0x20, is_real = c == 'a' || (c >= 'e' && c <= 'g') || c == 'r';
    return is_real &&
           (format[-1] == 'L' || format[-1] == 'Q' || (format[-1] == 'l' && format[-2] == 'l'));
}

ACC_INLINE void acc_record_word(acc_ptr record, ACC_THREAD acc_u32 *end, acc_u64 word)
{
    for (int shift = 0; shift < 64; shift += 8)
        acc_record_byte(record, end, word >> shift);
}

#define ACC_NEXT_WORD (next < count ? ((ACC_GLOBAL acc_any_u64 *)words)[next++] : 0)

/* Returns the size of the record, and writes it unless RECORD is null.  NVRTC 13 may never
   finish with a kernel that has this inlined.  */
ACC_RARE_FUNCTION acc_u32 acc_record(acc_ptr record, acc_ptr format, acc_ptr words, acc_u64 count)
{
    const acc_u32 whole = 0xffffffffu;
    acc_u32 end = 0, precision = whole;
    int is_open = 0;
    acc_record_byte(record, &end, 1);
    acc_record_text(record, &end, format, whole);
    for (acc_u64 next = 0; *format; format++) {
        char c = *format;
        if (!is_open || c == '%') {
            is_open = !is_open && c == '%';
            precision = whole;
            continue;
        }
        if (c == '.')
            precision = 0;
        else if (c >= '0' && c <= '9' && precision != whole)
            precision = 10 * precision + (acc_u32)(c - '0');
        is_open = acc_is_modifier(c);
        if (is_open && c != '*')
            continue;
        acc_u64 word = ACC_NEXT_WORD;
        if (c == '*' && precision == 0)
            precision = (acc_i32)word < 0 ? whole : (acc_u32)word;
        if (c == 's')
            acc_record_text(record, &end, (acc_ptr)word, precision);
        else
            acc_record_word(record, &end, word);
        if (acc_is_extended(format))
            acc_record_word(record, &end, ACC_NEXT_WORD);
    }
    return end;
}

#ifndef ACC_IS_HOST
ACC_FUNCTION void acc_report_print(ACC_CONTEXT, acc_ptr format, acc_ptr words, acc_u64 count)
{
    acc_ptr services = ACC_SERVICES, prints = services + 4096;
    acc_u64 room = *(ACC_GLOBAL acc_any_u64 *)(services + 8);
    if (acc_atomic_load_u32(services + 4) > room)
        return;
    acc_u32 size = acc_record(0, format, words, count);
    acc_u64 start = acc_atomic_add_u32(services + 4, size);
    if (start + size <= room)
        acc_record(prints + start, format, words, count);
    else if (start < room)
        prints[start] = 0;
}

/* Devices cannot stop a kernel, so the thread's callers skip what follows.  */
ACC_FUNCTION void acc_report_failure(ACC_CONTEXT, acc_ptr format, acc_ptr words, acc_u64 count)
{
    acc_ptr services = ACC_SERVICES;
    acc->has_failed = 1;
    if (!acc_atomic_exchange_u32(services, 1u) && acc_record(0, format, words, count) <= 4056)
        acc_record(services + 40, format, words, count);
}
#endif
