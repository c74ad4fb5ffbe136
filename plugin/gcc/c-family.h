/* The C front end's part of GCC's headers.  Only that front end has these
   symbols; they are weak so that the plugin also loads into lto1.  */

#ifndef ACC_C_FAMILY_H
#define ACC_C_FAMILY_H

#include "gcc/gcc.h"

// clang-format off
#include "c-family/c-pragma.h"
#include "c-tree.h"
#include "incpath.h"
// clang-format on

// NOLINTBEGIN(readability-redundant-declaration,bugprone-reserved-identifier)
extern cpp_reader *parse_in __attribute__((weak));
extern void c_register_pragma_with_expansion(const char *, const char *, pragma_handler_1arg)
    __attribute__((weak));
extern tree lookup_name(tree) __attribute__((weak));
extern void add_path(char *, incpath_kind, int, bool) __attribute__((weak));

/* From libcpp's private header.  */
extern "C" void _cpp_push_token_context(cpp_reader *, cpp_hashnode *, const cpp_token *, unsigned)
    __attribute__((weak));
// NOLINTEND(readability-redundant-declaration,bugprone-reserved-identifier)

#endif
