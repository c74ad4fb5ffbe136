/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#ifndef ACCOFFLOAD_SYMBOLS_H
#define ACCOFFLOAD_SYMBOLS_H

#include <stdint.h>

/* Returns the name of the host's function at ADDRESS, for a message.  The caller frees it.  */
char *function_name(uintptr_t address);

#endif
