/* The user's functions: those of this unit, and the routines that units share.  */

#include "gcc/common/cxx.h"
#include "gcc/common/ir-types.h"
#include "gcc/common/static-data.h"
#include "gcc/common/symbols.h"
#include "gcc/import/intrinsics.h"
#include "gcc/lower/sites.h"
#include "gcc/model/declarations.h"
#include "gcc/model/fortran-arrays.h"

extern "C" {
#include "emit/print.h"
#include "kernel/verify.h"
}

static void add_new(std::vector<tree> &to, const std::vector<tree> &more)
{
    for (tree decl : more)
        if (std::find(to.begin(), to.end(), decl) == to.end())
            to.push_back(decl);
}

void device_needs::add(const device_needs &other)
{
    flags |= other.flags;
    threads |= other.threads;
    add_new(routines, other.routines);
    add_new(globals, other.globals);
}

tree routine_symbol(tree function)
{
    static std::map<tree, tree> symbols; /* gfortran may have several declarations of one */
    tree &symbol = symbols[DECL_ASSEMBLER_NAME(function)];
    if (symbol)
        return symbol;
    const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(function));
    symbol = new_descriptor("acc_routine", sizeof(accrt_routine));
    DECL_NAME(symbol) = get_identifier(arena_format("__acc_routine_%s", name + (name[0] == '*')));
    SET_DECL_ASSEMBLER_NAME(symbol, DECL_NAME(symbol));
    TREE_PUBLIC(symbol) = TREE_PUBLIC(function);
    DECL_EXTERNAL(symbol) = DECL_EXTERNAL(function);
    TREE_STATIC(symbol) = DECL_PRESERVE_P(symbol) = !DECL_EXTERNAL(function);
    DECL_WEAK(symbol) = !DECL_EXTERNAL(function) && (DECL_WEAK(function) || DECL_COMDAT(function));
    DECL_VISIBILITY(symbol) = DECL_VISIBILITY(function);
    DECL_VISIBILITY_SPECIFIED(symbol) = DECL_VISIBILITY_SPECIFIED(function);
    return symbol;
}

const char *routine_signature(const ir_function *function)
{
    std::string parameters;
    for (size_t i = 0; i < function->parameters.count; i++)
        parameters.append(i ? ", " : "").append(ir_type_name(function->parameters.at[i]->type));
    return arena_format("%s %s(%s)", ir_levels_name(function->level),
                        ir_type_name(function->result), parameters.c_str());
}

static ir_function *new_function(tree decl, const char *name)
{
    ir_function *function = ARENA_NEW(ir_function);
    function->name = name;
    function->source_name = arena_format("%s", fndecl_name(decl));
    function->location = DECL_SOURCE_LOCATION(decl);
    function->level = routine_level(decl);
    return function;
}

ir_function *unit_importer::import_kernel(tree host, const char *name)
{
    ir_function *kernel = new_function(host, name);
    function_importer(*this, host, kernel, true).run();
    return kernel;
}

static bool is_exported(tree decl)
{
    return routine_directive(decl) && bound_function(decl) == decl && TREE_PUBLIC(decl) &&
           !DECL_EXTERNAL(decl) && (!DECL_COMDAT(decl) || cgraph_node::get(decl)->forced_by_abi);
}

/* A function without a level takes the coarsest of those that it calls.  */
static unsigned inherit_level(tree function)
{
    static std::set<tree> seen;
    if (!seen.insert(function).second || !definition_of(function))
        return routine_level(function);
    unsigned levels = 0;
    for (cgraph_edge *call = cgraph_node::get(definition_of(function))->callees; call;
         call = call->next_callee)
        if (tree callee = call->callee->decl; !DECL_IN_SYSTEM_HEADER(callee))
            levels |= inherit_level(definition_of(callee) ? definition_of(callee) : callee);
    /* Other files have been told that one with a directive is sequential.  */
    if (!routine_directive(function))
        imply_routine_level(function, levels);
    return routine_level(function);
}

ir_function *unit_importer::import_routine(tree decl, const ir_cursor *caller)
{
    auto [known, is_new] = routines.emplace(decl, nullptr);
    if (!is_new)
        return known->second;
    const char *name = arena_format("%s_f%zu", print_safe_name(get_name(decl)), routines.size());
    inherit_level(decl);
    ir_function *routine = new_function(decl, name);
    if (!is_exporting) {
        routine->caller = caller->function;
        routine->called_at = caller->location;
    }
    function_importer(*this, decl, routine, false).run();
    if (refusal_list excused = excuse_refusals(routine); !excused.empty()) {
        needs.erase(routine);
        routine = new_function(decl, name);
        function_importer again(*this, decl, routine, false);
        again.excused = excused;
        again.run();
    }
    if (routine_directive(decl) && directive_find(routine_directive(decl), CLAUSE_BIND))
        needs[routine].flags |= ACCRT_VARIES_WITH_DEVICE;
    LIST_PUSH(unit.routines, routine);
    std::vector<tree> symbols;
    cgraph_node::get(decl)->call_for_symbol_and_aliases(
        [](cgraph_node *node, void *names) {
            ((std::vector<tree> *)names)->push_back(node->decl);
            return false;
        },
        &symbols, true);
    for (tree symbol : symbols)
        if (is_exported(symbol))
            exports.push_back({symbol, routine, name, decl});
    return known->second = routine;
}

bool holds_directive(tree function)
{
    return std::any_of(sites.begin(), sites.end(), [&](const site *s) {
        return s->function == function && s->directive->origin.model != FROM_STANDARD;
    });
}

void unit_importer::export_routines()
{
    std::vector<tree> defined;
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION(node)
    if (is_exported(node->decl) && definition_of(node->decl))
        defined.insert(defined.begin(), definition_of(node->decl));
    is_exporting = true;
    for (tree decl : defined) {
        is_unasked =
            routine_directive(decl) && routine_directive(decl)->origin.model == FROM_STANDARD;
        if (holds_directive(decl) && is_unasked)
            continue;
        if (holds_directive(decl))
            report(
                REPORT_WARNING, DECL_SOURCE_LOCATION(decl),
                "the routine '%s' holds a compute or data directive, so only the host can call it",
                fndecl_name(decl));
        else
            import_routine(decl, nullptr);
    }
    export_overrides();
    unit.has_exports = !exports.empty();
}

/* A bind clause may join a lambda, which takes its closure first, with a function.  */
std::vector<tree> arguments_of(gcall *call, tree callee)
{
    std::vector<tree> arguments;
    tree to = gimple_call_lhs(call);
    if (to && TREE_ADDRESSABLE(TREE_TYPE(to)))
        arguments.push_back(build1(ADDR_EXPR, ptr_type_node, to));
    tree named = gimple_call_fndecl(call);
    bool is_bound = named && bound_function(named) != named;
    if (is_bound && cxx_is_lambda(callee))
        arguments.push_back(null_pointer_node);
    for (unsigned i = is_bound && cxx_is_lambda(named); i < gimple_call_num_args(call); i++)
        arguments.push_back(gimple_call_arg(call, i));
    return arguments;
}

const ir_expr *function_importer::emit_call(gcall *call, tree callee, ir_function *routine,
                                            const std::vector<tree> &arguments)
{
    const char *name = fndecl_name(callee);
    if (routine->level && !is_kernel &&
        (!at.function->level || routine->level < at.function->level)) {
        const char *cause =
            arena_format("'%s' is a %s routine, so '%s' must be one too, to call it", name,
                         ir_levels_name(routine->level), fndecl_name(decl));
        unit.forbidden_causes.insert(cause);
        return refuse(cause);
    }
    ir_stmt stmt = {};
    for (tree actual : arguments) {
        if (stmt.operands.count == routine->parameters.count)
            break;
        ir_datatype type = routine->parameters.at[stmt.operands.count]->type;
        const ir_expr *argument = value(actual);
        if ((type.kind == IR_BLOB || argument->type.kind == IR_BLOB) &&
            !ir_same_type(type, argument->type))
            break;
        LIST_PUSH(stmt.operands, ir_convert(type, argument));
    }
    if (stmt.operands.count != routine->parameters.count)
        return refuse(arena_format("the arguments do not match the definition of '%s'", name));
    unit.needs[at.function].add(device_needs(unit.needs[routine]));
    may_have_failed |= unit.needs[routine].may_fail;
    at.function->calls_external |= routine->calls_external;

    ir_stmt *emitted = emit(at, IR_CALL);
    emitted->operands = stmt.operands;
    emitted->callee = routine;
    for (unsigned i = 0; callee == gimple_call_fndecl(call) && i < gimple_call_num_args(call); i++)
        if (!routine->body.count && only_reads_argument(call, i))
            bitset_add(&emitted->read_only, i);
    if (routine->result.kind == IR_VOID || !gimple_call_lhs(call))
        return ir_u64(0);
    emitted->var = ir_new_var(at.function, routine->result, nullptr);
    return ir_read(emitted->var);
}

const ir_expr *function_importer::call_routine(gcall *call, tree callee)
{
    const char *name = fndecl_name(callee);
    if (gimple_call_chain(call) && lang_GNU_Fortran() && !holds_directive(callee))
        return refuse(arena_format(
            "a device cannot give '%s' the variables of its host, since it or a procedure that it "
            "calls is an actual argument, is called in an OpenMP task, or has one of them in a "
            "clause; pass them as arguments",
            name));
    if (holds_directive(callee))
        return refuse(arena_format(
            "'%s' holds a compute or data directive, so a device cannot call it", name));
    if (stdarg_p(TREE_TYPE(callee)) || gimple_call_chain(call))
        return refuse(arena_format("'%s' %s, so a device cannot call it", name,
                                   gimple_call_chain(call)
                                       ? "is a nested function"
                                       : "takes a variable number of arguments"));
    location_t outer = std::exchange(unit.users_call, users_location());
    ir_function *routine =
        callee == decl && at.function->stack_bytes ? at.function : unit.import_routine(callee, &at);
    unit.users_call = outer;
    if (!routine)
        return refuse(arena_format("'%s' is called recursively, which a device can do only where a "
                                   "sequential function calls itself",
                                   name));
    return emit_call(call, callee, routine, arguments_of(call, callee));
}

/* Nothing is known of what it does, so it may do anything.  */
void unit_importer::add_import(tree callee, ir_function *routine)
{
    routine->reads = routine->writes = routine->has_atomics = routine->keeps_addresses = true;
    routine->has_objects = routine->calls_external = true;
    routine->wants_gangs = routine->level == ACCRT_GANG;
    needs[routine] = {0, {callee}, {}, true};
    imports.push_back({callee, routine, nullptr});
    LIST_PUSH(unit.imports, routine);
}

ir_function *unit_importer::import_external(tree callee, const std::vector<tree> &arguments)
{
    if (auto known = routines.find(callee); known != routines.end())
        return known->second;
    ir_function *routine = new_function(callee, print_safe_name(get_name(callee)));
    tree result = TREE_TYPE(TREE_TYPE(callee));
    std::vector<tree> types;
    if (TREE_ADDRESSABLE(result))
        types.push_back(ptr_type_node);
    if (TREE_ADDRESSABLE(result) || VOID_TYPE_P(result))
        routine->result = ir_scalar(IR_VOID);
    else if (!find_ir_type(result, &routine->result))
        return nullptr;
    for (tree list = TYPE_ARG_TYPES(TREE_TYPE(callee)); list && !VOID_TYPE_P(TREE_VALUE(list));
         list = TREE_CHAIN(list))
        types.push_back(TREE_ADDRESSABLE(TREE_VALUE(list)) ? ptr_type_node : TREE_VALUE(list));
    for (size_t i = 0; !prototype_p(TREE_TYPE(callee)) && i < arguments.size(); i++)
        types.push_back(TREE_TYPE(arguments[i]));
    for (tree type : types) {
        ir_datatype passed;
        if (!find_ir_type(type, &passed))
            return nullptr;
        LIST_PUSH(routine->parameters, ir_new_var(routine, passed, nullptr));
    }
    add_import(callee, routine);
    return routines[callee] = routine;
}

const ir_expr *function_importer::call_external(gcall *call, tree callee)
{
    if (stdarg_p(TREE_TYPE(callee)))
        return call_routine(call, callee);
    std::vector<tree> arguments = arguments_of(call, callee);
    ir_function *routine = unit.import_external(callee, arguments);
    return routine ? emit_call(call, callee, routine, arguments)
                   : refuse(arena_format("'%s' takes or returns a type that no device has",
                                         fndecl_name(callee)));
}

/* A pointer to a function has the host's value on a device too.  The runtime reads
   that from a variable, as it does a declared device pointer.  */
const ir_expr *function_importer::function_address(tree function)
{
    static std::map<tree, tree> pointers;
    tree &pointer = pointers[function];
    if (!pointer) {
        pointer = define_pointer_to(function);
        declared_globals.emplace_back(pointer, CLAUSE_DEVICEPTR);
    }
    return ir_load(ir_scalar(IR_PTR), global_address(pointer), 0);
}

static std::vector<tree> routines_of_type(tree type)
{
    std::vector<tree> routines;
    cgraph_node *node;
    FOR_EACH_FUNCTION(node)
    if (routine_directive(node->decl) && !routine_level(node->decl) &&
        types_compatible_p(TREE_TYPE(node->decl), type))
        routines.insert(routines.begin(), node->decl);
    return routines;
}

/* The pointer is compared with each routine that it could point to.  */
const ir_expr *function_importer::call_pointer(gcall *call)
{
    const char *binding = binding_of(call);
    if (binding && (lang_GNU_Fortran() ? *binding != '_' : !startswith(binding, "__dt_")))
        return call_override(call, binding);
    if (TREE_CODE(gimple_call_fntype(call)) == METHOD_TYPE)
        return refuse(
            "a device cannot call a virtual destructor, nor through a pointer to a member");
    /* gfortran asks every polymorphic intent(out) argument whether it has a finaliser.  */
    if (binding && strcmp(binding, "_final") == 0) {
        may_have_failed = true;
        return fail(at,
                    "a device cannot finalise a polymorphic object, nor free its allocatable "
                    "components",
                    {});
    }
    std::vector<tree> routines = routines_of_type(gimple_call_fntype(call));
    routines.erase(std::remove(routines.begin(), routines.end(), decl), routines.end());
    if (routines.empty() && binding)
        return refuse("a device cannot copy or free a polymorphic object by its dynamic type");
    if (routines.empty())
        return refuse(
            "a device can call through a pointer only functions that have a 'routine seq' "
            "directive, and this file has none of that type");
    const ir_expr *pointer = emit_value(at, value(gimple_call_fn(call)));
    tree to = gimple_call_lhs(call);
    ir_var *result = ir_new_var(at.function,
                                to && !TREE_ADDRESSABLE(TREE_TYPE(to)) ? type_of(TREE_TYPE(to))
                                                                       : ir_scalar(IR_U64),
                                nullptr);
    ir_block *outer = at.block;
    for (tree routine : routines) {
        ir_block *around = at.block;
        at = emit_if(at, ir_binary(IR_EQUAL, pointer, function_address(routine)));
        emit_assign(at, result, call_function(call, routine));
        at.block = &around->at[around->count - 1]->otherwise;
    }
    fail(at, "the pointer leads to no function that has a 'routine seq' directive in this file",
         {});
    at.block = outer;
    may_have_failed = true;
    return ir_read(result);
}
