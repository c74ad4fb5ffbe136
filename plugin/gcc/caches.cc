#include "gcc/caches.h"

#include "gcc/pragma.h"

extern "C" {
#include "tile/request.h"
}

static std::vector<const acc_token *> strays;

static bool starts_device_code(const directive *directive)
{
    return directive_is(directive, ON_COMPUTE) || directive->kind == DIRECTIVE_ROUTINE;
}

/* The nearest construct before it is the one around it, if any is.  */
void caches_note(const directive *directive)
{
    if (directive->kind != DIRECTIVE_CACHE)
        return;
    auto last =
        std::find_if(parsed_directives.rbegin(), parsed_directives.rend(), starts_device_code);
    for (size_t i = 0; i < directive->cached.count; i++) {
        if (last != parsed_directives.rend() && directive_is(*last, ON_COMPUTE))
            LIST_PUSH(const_cast<struct directive *>(*last)->cached, directive->cached.at[i]);
        else
            strays.push_back(directive->cached.at[i]);
    }
}

void caches_read(const directive *directive, ir_loop *model)
{
    if (directive->cached.count)
        model->tiling = ARENA_NEW(ir_tiling);
    for (size_t i = 0; i < directive->cached.count; i++)
        LIST_PUSH(model->tiling->cached, directive->cached.at[i]);
}

void caches_report_strays()
{
    for (const acc_token *name : std::exchange(strays, {}))
        report(REPORT_MISSED, name->location,
               "'%s' is not cached, because a routine has no work-group memory", name->text);
}
