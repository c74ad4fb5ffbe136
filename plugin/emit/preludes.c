/* The prelude files, as strings.  */

#include "emit/print.h"

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ":\n"                                                   \
            ".incbin \"emit/" file "\"\n"                                                          \
            ".byte 0\n"                                                                            \
            ".popsection");                                                                        \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(prelude_opencl, "prelude-opencl.h");
EMBED(prelude_cuda, "prelude-cuda.h");
EMBED(prelude_types, "prelude-types.h");
EMBED(prelude_math, "prelude-math.h");
EMBED(prelude_atomics, "prelude-atomics.h");

const char *print_program(const struct printer *printer, enum dialect dialect, bool may_contract)
{
    return arena_format("%s%s\n%s\n%s\n%s\n%s", may_contract ? "" : "#define ACC_NO_CONTRACT\n",
                        dialect == DIALECT_CUDA ? prelude_cuda : prelude_opencl, prelude_types,
                        prelude_math, printer->has_atomics ? prelude_atomics : "", printer->text);
}
