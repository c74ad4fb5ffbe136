#include "kernel/library.h"

#include <string.h>

static const struct row {
    const char *name, *device_name, *parameters, *stored_name;
    char result, stored_result;
} rows[] = {
#define FUNCTION(name, device, result, parameters) {name, device, parameters, NULL, result, 0},
#define STORING(name, device, result, parameters, stored, stored_result)                           \
    {name, device, parameters, stored, result, stored_result},
#include "kernel/library.def"
};

static const struct row *find_row(const char *name, size_t length)
{
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (strlen(rows[i].name) == length && strncmp(rows[i].name, name, length) == 0)
            return &rows[i];
    return NULL;
}

static struct ir_datatype type_of(char letter, struct ir_datatype real)
{
    switch (letter) {
    case 'c': return ir_scalar(real.kind == IR_F32 ? IR_C32 : IR_C64);
    case 'i': return ir_scalar(IR_I32);
    case 'l': return ir_scalar(IR_I64);
    case 'u': return ir_scalar(IR_U32);
    case 'U': return ir_scalar(IR_U64);
    default: return real;
    }
}

static const struct ir_expr *apply(const char *name, struct ir_datatype result,
                                   struct ir_datatype real, const struct ir_expr *const *operands)
{
    int length = (int)strcspn(name, "%");
    if (name[length])
        name = arena_format("%.*s%s", length, name, ir_type_name(ir_value_type(real)));
    return ir_builtin(result, name, operands[0], operands[1], operands[2]);
}

static bool fits(struct ir_datatype parameter, struct ir_datatype argument)
{
    return ir_is_integer(argument) || ir_is_real(argument) ||
           (ir_is_complex(argument) && ir_is_complex(parameter));
}

const struct ir_expr *library_call(struct ir_cursor at, const char *name,
                                   const struct ir_expr *const *arguments, size_t count)
{
    size_t length = strlen(name);
    struct ir_datatype real = ir_scalar(IR_F64);
    const struct row *row = find_row(name, length);
    if (!row && length > 0 && strchr("fl", name[length - 1])) {
        row = find_row(name, length - 1);
        real = ir_scalar(name[length - 1] == 'f' ? IR_F32 : IR_F80);
    }
    if (!row || count != strlen(row->parameters) + (row->stored_name != NULL))
        return NULL;
    if (row->parameters[0] == 'a' && ir_is_real(arguments[0]->type))
        real = arguments[0]->type;

    const struct ir_expr *operands[IR_MAX_OPERANDS] = {0};
    for (size_t i = 0; row->parameters[i]; i++) {
        struct ir_datatype type = type_of(row->parameters[i], real);
        if (!fits(type, arguments[i]->type))
            return NULL;
        operands[i] = ir_convert(type, arguments[i]);
    }
    if (row->stored_name) {
        struct ir_datatype type = type_of(row->stored_result, real);
        emit_store(at, type, ir_convert(ir_scalar(IR_PTR), arguments[count - 1]),
                   apply(row->stored_name, type, real, operands), 0);
    }
    return apply(row->device_name, type_of(row->result, real), real, operands);
}
