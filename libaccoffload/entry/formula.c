/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Works out the words of a call from its formula.  */

#include "abi/formula.h"

#include <stdarg.h>
#include <string.h>

#include "launch/chain.h"

static uint64_t load(uint64_t address)
{
    uint64_t word;
    chain_before_use(range_at(address, sizeof word), false);
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the term's guard has held
    memcpy(&word, (const void *)address, sizeof word);
    return word;
}

static uint64_t evaluate(const struct accrt_term *term, const uint64_t *values)
{
    uint64_t a = values[term->a], b = values[term->b];
    switch (term->kind) {
    case ACCRT_TERM_ADD: return a + b;
    case ACCRT_TERM_SUBTRACT: return a - b;
    case ACCRT_TERM_MULTIPLY: return a * b;
    case ACCRT_TERM_DIVIDE:
        return b == UINT64_MAX ? -a : b ? (uint64_t)((int64_t)a / (int64_t)b) : 0;
    case ACCRT_TERM_MINIMUM: return (int64_t)a < (int64_t)b ? a : b;
    case ACCRT_TERM_MAXIMUM: return (int64_t)a < (int64_t)b ? b : a;
    case ACCRT_TERM_ABSOLUTE: return (int64_t)a < 0 ? -a : a;
    case ACCRT_TERM_LESS: return (int64_t)a < (int64_t)b;
    case ACCRT_TERM_SELECT: return a ? b : values[term->c];
    default: return a ? load(b + values[term->c]) : 0;
    }
}

void accrt_evaluate(const struct accrt_formula *formula, uint64_t *words, ...)
{
    size_t known = (size_t)formula->input_count + formula->constant_count;
    uint64_t values[known + formula->term_count];
    va_list inputs;
    va_start(inputs, words);
    for (size_t i = 0; i < formula->input_count; i++)
        values[i] = va_arg(inputs, uint64_t);
    va_end(inputs);
    memcpy(values + formula->input_count, formula->constants,
           formula->constant_count * sizeof *values);
    const struct accrt_term *terms = (const void *)(formula->constants + formula->constant_count);
    for (size_t i = 0; i < formula->term_count; i++)
        values[known + i] = evaluate(&terms[i], values);
    const uint32_t *numbers = (const void *)(terms + formula->term_count);
    for (size_t i = 0; i < formula->word_count; i++)
        words[i] = values[numbers[i]];
}
