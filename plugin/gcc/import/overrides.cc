/* Virtual functions and type-bound procedures.  An object's table holds the host's address of the override,
   which a call passes along a chain of routines.  The runtime joins those of all units; see accrt_dispatch.

     guard (address, arguments...)
       { return address == &Circle::area ? Circle::area (arguments...) : next (address, arguments...); }  */

#include "gcc/common/cxx.h"
#include "gcc/common/gc-roots.h"
#include "gcc/common/symbols.h"
#include "gcc/import/intrinsics.h"
#include "gcc/model/declarations.h"
#include "gcc/model/fortran-arrays.h"

extern "C" {
#include "emit/print.h"
}

const char *binding_of(gcall *call)
{
    tree function = gimple_call_fn(call);
    if (TREE_CODE(function) == OBJ_TYPE_REF)
        return virtual_name(function);
    tree entry = assigned_before(call, function);
    bool is_binding = entry && TREE_CODE(entry) == COMPONENT_REF &&
                      is_type_table(build_pointer_type(TREE_TYPE(TREE_OPERAND(entry, 0))));
    return is_binding ? get_name(TREE_OPERAND(entry, 1)) : nullptr;
}

/* It gives a routine that is no function of the user's a descriptor of this unit.  */
static tree new_symbol(const char *binding)
{
    static size_t count;
    tree decl = build_fn_decl(binding, build_function_type_list(void_type_node, NULL_TREE));
    SET_DECL_ASSEMBLER_NAME(decl, get_identifier(arena_format("acc_dispatch_%zu", count)));
    count++;
    TREE_PUBLIC(decl) = DECL_EXTERNAL(decl) = false;
    return keep_alive(decl);
}

static ir_function *new_routine(tree symbol, const ir_function *model, acc_location where)
{
    ir_function *routine = ARENA_NEW(ir_function);
    routine->name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(symbol));
    routine->source_name = get_name(symbol);
    routine->location = where;
    routine->result = model->result;
    for (size_t i = 0; i < model->parameters.count; i++)
        LIST_PUSH(routine->parameters, ir_new_var(routine, model->parameters.at[i]->type, nullptr));
    return routine;
}

static void emit_return(ir_cursor at, const ir_expr *result)
{
    ir_stmt *stmt = emit(at, IR_RETURN);
    if (at.function->result.kind != IR_VOID)
        LIST_PUSH(stmt->operands, result ? result : ir_number(at.function->result, 0));
}

void function_importer::write_chain_end()
{
    at.block = &at.function->body;
    fail(at,
         "a device cannot run the override '%N'; give it a 'routine' directive, and let it not "
         "call its own kind",
         {ir_convert(ir_scalar(IR_U64), ir_read(at.function->parameters.at[0]))});
    emit_return(at, nullptr);
}

/* A link of the chain for BINDING, which starts as the chain's end.  MODEL has its parameters.  */
dispatch unit_importer::new_link(const char *binding, const ir_function *model, acc_location where)
{
    tree end_symbol = new_symbol(binding), symbol = new_symbol(binding);
    ir_function *end = new_routine(end_symbol, model, where);
    function_importer(*this, end_symbol, end, false).write_chain_end();
    LIST_PUSH(unit.routines, end);
    exports.push_back({end_symbol, end, end->name});
    ir_function *link = new_routine(symbol, model, where);
    add_import(symbol, link);
    return {binding, symbol, link, end_symbol, NULL_TREE};
}

const ir_expr *function_importer::call_override(gcall *call, const char *binding)
{
    tree function = gimple_call_fn(call);
    ir_function *model = ARENA_NEW(ir_function);
    model->result = TREE_ADDRESSABLE(gimple_call_return_type(call))
                        ? ir_scalar(IR_VOID)
                        : type_of(gimple_call_return_type(call));
    std::vector<tree> arguments = {TREE_CODE(function) == OBJ_TYPE_REF ? OBJ_TYPE_REF_EXPR(function)
                                                                       : function};
    for (tree argument : arguments_of(call, NULL_TREE))
        arguments.push_back(argument);
    for (tree argument : arguments)
        LIST_PUSH(model->parameters, ir_new_var(model, type_of(TREE_TYPE(argument)), nullptr));
    if (problem)
        return ir_u64(0);
    const dispatch *start = unit.find_chain(binding, model);
    if (!start) {
        unit.dispatches.push_back(unit.new_link(binding, model, users_location()));
        start = &unit.dispatches.back();
    }
    return emit_call(call, start->symbol, start->link, arguments);
}

/* The start of that chain, if this unit calls it.  */
const dispatch *unit_importer::find_chain(const char *binding, const ir_function *model) const
{
    for (const dispatch &known : dispatches)
        if (!known.guard && strcmp(known.binding, binding) == 0 &&
            (!model || strcmp(routine_signature(known.link), routine_signature(model)) == 0))
            return &known;
    return nullptr;
}

/* Passes on the guard's parameters from FIRST on, after adding OFFSET to the one at OBJECT.  A result
   that is not null gets TO_RESULT added.  */
void function_importer::pass_on(ir_cursor where, ir_function *routine, size_t first, size_t object,
                                int64_t offset, int64_t to_result)
{
    ir_stmt *call = emit(where, IR_CALL);
    call->callee = routine;
    for (size_t i = first; i < at.function->parameters.count; i++) {
        const ir_expr *argument = ir_read(at.function->parameters.at[i]);
        LIST_PUSH(call->operands, i == object && offset ? ir_offset(argument, offset) : argument);
    }
    if (routine->result.kind != IR_VOID)
        call->var = ir_new_var(at.function, routine->result, nullptr);
    if (to_result)
        emit_return(emit_if(where, ir_is_nonzero(ir_read(call->var))),
                    ir_offset(ir_read(call->var), to_result));
    emit_return(where, call->var ? ir_read(call->var) : nullptr);
    unit.needs[at.function].add(device_needs(unit.needs[routine]));
}

void function_importer::write_guard(tree override, ir_function *routine, ir_function *next)
{
    at.block = &at.function->body;
    const ir_expr *address = ir_read(at.function->parameters.at[0]);
    size_t object = 1 + TREE_ADDRESSABLE(TREE_TYPE(TREE_TYPE(override)));
    for (auto [entry, offset, to_result] : cxx_entries(override))
        pass_on(emit_if(at, ir_binary(IR_EQUAL, address, function_address(entry))), routine, 1,
                object, offset, to_result);
    pass_on(at, next, 0, 0, 0, 0);
    at.function->calls_external = true;
}

void unit_importer::export_override(const char *binding, tree override)
{
    tree definition = definition_of(override), symbol = new_symbol(binding);
    is_unasked =
        !routine_directive(override) || routine_directive(override)->origin.model == FROM_STANDARD;
    ir_function *routine =
        definition ? import_routine(definition, nullptr) : import_external(override, {});
    if (!routine || routine->level)
        return;
    ir_function *model = ARENA_NEW(ir_function);
    model->result = routine->result;
    LIST_PUSH(model->parameters, ir_new_var(model, ir_scalar(IR_PTR), nullptr));
    for (size_t i = 0; i < routine->parameters.count; i++)
        LIST_PUSH(model->parameters, routine->parameters.at[i]);
    /* No device has recursion, so one that calls its own chain is left out.  */
    const std::vector<tree> &called = needs[routine].routines;
    if (const dispatch *own = find_chain(binding, model);
        own && std::count(called.begin(), called.end(), own->symbol))
        return;
    dispatch link = new_link(binding, model, routine->location);
    ir_function *guard = new_routine(symbol, model, routine->location);
    function_importer(*this, symbol, guard, false).write_guard(override, routine, link.link);
    LIST_PUSH(unit.routines, guard);
    exports.push_back({symbol, guard, guard->name, definition});
    link.guard = symbol;
    link.override = override;
    dispatches.push_back(link);
}

/* The overrides that this unit puts in tables, or defines for one, with their bindings.  */
static std::vector<std::pair<const char *, tree>> overrides_of_unit()
{
    std::vector<std::pair<const char *, tree>> found;
    symtab_node *node;
    FOR_EACH_DEFINED_SYMBOL(node)
    {
        tree decl = node->decl;
        if (TREE_CODE(decl) == FUNCTION_DECL && DECL_VIRTUAL_P(decl) &&
            definition_of(decl) == decl && !DECL_EXTERNAL(decl) && !DECL_CXX_DESTRUCTOR_P(decl))
            found.emplace_back(get_name(decl), decl);
        for (auto [binding, procedure] : bindings_in(decl))
            if (definition_of(procedure) || routine_directive(procedure))
                found.emplace_back(binding, procedure);
    }
    std::reverse(found.begin(), found.end());
    return found;
}

void unit_importer::export_overrides()
{
    std::vector<std::pair<const char *, tree>> all = overrides_of_unit();
    std::set<std::pair<std::string, tree>> done;
    /* An override may call further bindings.  */
    for (size_t known = SIZE_MAX; known != done.size();) {
        known = done.size();
        for (auto [binding, override] : all)
            if ((routine_directive(override) || find_chain(binding, nullptr)) &&
                !holds_directive(override) && done.emplace(binding, override).second)
                export_override(binding, override);
    }
}
