/* The C front end's part of GCC's headers.  In the other front ends, these symbols are null.  */

#ifndef ACC_GCC_C_GCC_C_FAMILY_H
#define ACC_GCC_C_GCC_C_FAMILY_H

#include "gcc/common/gcc.h"

// clang-format off
#include "c-family/c-pragma.h"
#include "c-tree.h"
#include "incpath.h"
#include "omp-general.h"
// clang-format on

/* From libcpp's private header.  */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void _cpp_push_token_context(cpp_reader *, cpp_hashnode *, const cpp_token *, unsigned);
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" char **_cpp_save_pragma_names(cpp_reader *);
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void _cpp_restore_pragma_names(cpp_reader *, char **);

#endif
