/* A device has no frame through which a contained procedure could reach its host's variables.  So
   one that a device may run takes those as more arguments, and the data rules apply to them as to
   any that a region passes on:

     a(i) = scaled(i)                       a(i) = scaled(i, factor)
     contains                               contains
       function scaled(k)                     function scaled(k, factor)
         scaled = factor * k                    scaled = factor * k

   The host's own calls change too, since there is one procedure for both.  */

#include "gcc/common/tree-search.h"
#include "gcc/gfortran/gfortran.h"
#include "gcc/model/declarations.h"
#include "gcc/model/fortran-arrays.h"

namespace
{

struct in_order_of_creation {
    bool operator()(tree a, tree b) const
    {
        return DECL_UID(a) < DECL_UID(b);
    }
};
using variable_set = std::set<tree, in_order_of_creation>;

class host_variable_passer
{
  public:
    explicit host_variable_passer(const std::vector<tree> &functions) : functions(functions)
    {
    }
    void run();

  private:
    const std::vector<tree> &functions;
    std::map<tree, int> other_uses;      /* of each procedure, than calls that can be changed */
    std::set<tree> changed;              /* the variables that some contained procedure may set */
    std::map<tree, variable_set> passed; /* to each procedure that gets more arguments */
    std::set<tree> new_calls;

    void survey(tree function);
    void add_those_of_callees();
    bool goes_by_value(tree variable) const;
    tree argument_type(tree variable) const;
    std::map<tree, tree> add_parameters(tree function);
    void extend_calls(tree *code);
    void use_parameters(tree function, const std::map<tree, tree> &parameters) const;
};

} // namespace

/* Whether T is a variable of the host of FUNCTION, and not one that any device code can reach.  */
static bool is_hosts(tree t, tree function)
{
    if (!is_variable(t) || decl_function_context(t) != decl_function_context(function))
        return false;
    if (!is_global_var(t))
        return true;
    tree storage = DECL_HAS_VALUE_EXPR_P(t) ? get_base_address(DECL_VALUE_EXPR(t)) : t;
    return !DECL_EXTERNAL(t) && !TREE_PUBLIC(t) && !TREE_READONLY(t) &&
           !(DECL_ARTIFICIAL(t) && TREE_CODE(TREE_TYPE(t)) == RECORD_TYPE) &&
           declaring_clause(storage) == CLAUSE_COUNT;
}

/* Whether FUNCTION needs more of a variable of its host than an argument would tell it, or holds a
   directive that keeps it from devices anyway.  */
static bool stays_nested(tree function)
{
    auto is_its_hosts = [&](tree t) { return is_hosts(t, function); };
    return find_node(DECL_SAVED_TREE(function), [&](tree t) {
        if (VAR_P(t) && TREE_STATIC(t) && DECL_CONTEXT(t) == function)
            return find_node(DECL_INITIAL(t), is_its_hosts) != NULL_TREE;
        if (!node_directive(t))
            return false;
        for (const named_variable &named : variables_named_by(t))
            if (tree type = is_its_hosts(*named.decl) ? TREE_TYPE(*named.decl) : NULL_TREE;
                type && (variably_modified_type_p(type, NULL_TREE) ||
                         is_holder(POINTER_TYPE_P(type) ? TREE_TYPE(type) : type)))
                return true;
        return node_directive(t)->origin.model != FROM_STANDARD &&
               (is_compute_construct(t) || !directive_is(node_directive(t), ON_LOOP | ON_CACHE));
    });
}

/* Makes *CODE mention each variable that it depends on.  GCC would later take some from the types of
   strings, and from the declarations of Cray pointees.  */
static void spell_out_uses(tree *code)
{
    auto visit = [](tree *node, int *, void *) {
        while (*node && node_directive(*node) && is_needless_in_routine(*node))
            *node = OMP_BODY(*node);
        tree t = *node;
        if (t && VAR_P(t) && DECL_HAS_VALUE_EXPR_P(t) && INDIRECT_REF_P(DECL_VALUE_EXPR(t)))
            *node = unshare_expr(DECL_VALUE_EXPR(t));
        tree size = t && TREE_CODE(t) == ARRAY_REF && !TREE_OPERAND(t, 3)
                        ? TYPE_SIZE_UNIT(TREE_TYPE(TREE_TYPE(TREE_OPERAND(t, 0))))
                        : NULL_TREE;
        if (size && TREE_CODE(size) != INTEGER_CST)
            TREE_OPERAND(t, 3) = size_binop(
                EXACT_DIV_EXPR,
                unshare_expr(TREE_CODE(size) == SAVE_EXPR ? TREE_OPERAND(size, 0) : size),
                size_int(TYPE_ALIGN_UNIT(TREE_TYPE(t))));
        return NULL_TREE;
    };
    walk_tree(code, visit, nullptr, nullptr);
}

void host_variable_passer::survey(tree function)
{
    auto count_mention = [&](tree t) {
        if (TREE_CODE(t) == FUNCTION_DECL)
            other_uses[t]++;
        return false;
    };
    find_node(DECL_SAVED_TREE(function), [&](tree t) {
        tree callee = TREE_CODE(t) == CALL_EXPR ? get_callee_fndecl(t) : NULL_TREE;
        if (callee && call_expr_nargs(t) == list_length(DECL_ARGUMENTS(callee)))
            other_uses[callee]--;
        /* A task would pass copies of its own.  */
        if (TREE_CODE(t) == OMP_TASK || TREE_CODE(t) == OMP_TASKLOOP || TREE_CODE(t) == OMP_TARGET)
            find_node(t, count_mention);
        if (decl_function_context(function) &&
            (TREE_CODE(t) == MODIFY_EXPR || TREE_CODE(t) == ADDR_EXPR) &&
            is_hosts(TREE_OPERAND(t, 0), function))
            changed.insert(TREE_OPERAND(t, 0));
        return count_mention(t);
    });
}

void host_variable_passer::add_those_of_callees()
{
    for (bool has_grown = true; std::exchange(has_grown, false);)
        for (auto &entry : passed)
            find_node(DECL_SAVED_TREE(entry.first), [&](tree t) {
                if (auto callee = passed.find(t); callee != passed.end() && t != entry.first)
                    for (tree variable : callee->second)
                        has_grown |= entry.second.insert(variable).second;
                return false;
            });
}

/* Such as the pointer that a dummy is, and gfortran's variables for its bounds.  */
bool host_variable_passer::goes_by_value(tree variable) const
{
    tree type = TREE_TYPE(variable);
    return (POINTER_TYPE_P(type) || (DECL_ARTIFICIAL(variable) && is_gimple_reg_type(type))) &&
           !changed.count(variable) && !TREE_THIS_VOLATILE(variable) &&
           !DECL_HAS_VALUE_EXPR_P(variable);
}

/* Variables in equivalence overlap whatever their types.  GCC evaluates the sizes in the type of a
   parameter, so that must not name the host's.  */
tree host_variable_passer::argument_type(tree variable) const
{
    tree type = TREE_TYPE(variable);
    if (variably_modified_type_p(type, NULL_TREE))
        return ptr_type_node;
    return goes_by_value(variable)
               ? build_qualified_type(type, TYPE_UNQUALIFIED)
               : build_reference_type_for_mode(type, ptr_mode, DECL_HAS_VALUE_EXPR_P(variable));
}

/* Returns the parameter for each variable.  */
std::map<tree, tree> host_variable_passer::add_parameters(tree function)
{
    std::map<tree, tree> parameters;
    for (tree variable : passed[function]) {
        tree parameter = parameters[variable] =
            build_decl(DECL_SOURCE_LOCATION(variable), PARM_DECL, DECL_NAME(variable),
                       argument_type(variable));
        DECL_CONTEXT(parameter) = function;
        DECL_ARG_TYPE(parameter) = TREE_TYPE(parameter);
        DECL_ARTIFICIAL(parameter) = DECL_IGNORED_P(parameter) = DECL_ARTIFICIAL(variable);
        TREE_USED(parameter) = true;
        DECL_ARGUMENTS(function) = chainon(DECL_ARGUMENTS(function), parameter);
    }
    std::vector<tree> types;
    for (tree parameter = DECL_ARGUMENTS(function); parameter; parameter = DECL_CHAIN(parameter))
        types.push_back(TREE_TYPE(parameter));
    tree old = TREE_TYPE(function);
    TREE_TYPE(function) = build_type_attribute_variant(
        build_function_type_array(TREE_TYPE(old), (int)types.size(), types.data()),
        TYPE_ATTRIBUTES(old));
    return parameters;
}

void host_variable_passer::extend_calls(tree *code)
{
    auto visit = [](tree *node, int *, void *data) {
        host_variable_passer &self = *(host_variable_passer *)data;
        tree old = *node, callee = TREE_CODE(old) == CALL_EXPR ? get_callee_fndecl(old) : NULL_TREE;
        if (!self.passed.count(callee) || self.new_calls.count(old))
            return NULL_TREE;
        std::vector<tree> arguments(CALL_EXPR_ARGP(old),
                                    CALL_EXPR_ARGP(old) + call_expr_nargs(old));
        for (tree variable : self.passed[callee]) {
            /* The procedure may not use it on this call, and so it may have no value yet.  */
            suppress_warning(variable, OPT_Wuninitialized);
            TREE_ADDRESSABLE(variable) |= !self.goes_by_value(variable);
            arguments.push_back(self.goes_by_value(variable) ? variable
                                                             : build_fold_addr_expr(variable));
        }
        *node =
            build_call_array_loc(EXPR_LOCATION(old), TREE_TYPE(old), build_fold_addr_expr(callee),
                                 (int)arguments.size(), arguments.data());
        TREE_SIDE_EFFECTS(*node) = TREE_SIDE_EFFECTS(old);
        self.new_calls.insert(*node);
        return NULL_TREE;
    };
    walk_tree(code, visit, this, nullptr);
}

void host_variable_passer::use_parameters(tree function,
                                          const std::map<tree, tree> &parameters) const
{
    /* A clause names a dummy by its pointer.  */
    find_node(DECL_SAVED_TREE(function), [&](tree t) {
        if (node_directive(t))
            for (const named_variable &named : variables_named_by(t))
                if (parameters.count(*named.decl))
                    *named.decl = parameters.at(*named.decl);
        return false;
    });
    replace_nodes(&DECL_SAVED_TREE(function), [&](tree t) {
        bool is_address = TREE_CODE(t) == ADDR_EXPR;
        auto found = parameters.find(is_address ? TREE_OPERAND(t, 0) : t);
        if (found == parameters.end())
            return NULL_TREE;
        /* Unconverted if it can be, or an atomic statement would not know its own variable.  */
        auto as = [&](tree type) {
            return TREE_TYPE(found->second) == ptr_type_node ? build1(NOP_EXPR, type, found->second)
                                                             : found->second;
        };
        if (is_address || goes_by_value(t))
            return as(TREE_TYPE(t));
        tree object = build1(INDIRECT_REF, TREE_TYPE(t), as(build_pointer_type(TREE_TYPE(t))));
        TREE_THIS_VOLATILE(object) = TREE_SIDE_EFFECTS(object) = TREE_THIS_VOLATILE(t);
        return object;
    });
}

void host_variable_passer::run()
{
    std::set<tree> on_device = fortran_device_functions(functions);
    std::vector<tree> contained;
    for (tree function : functions) {
        if (!decl_function_context(function) || !on_device.count(function))
            continue;
        contained.push_back(function);
        push_cfun(DECL_STRUCT_FUNCTION(function));
        /* gfortran uses some trees in the host too.  */
        DECL_SAVED_TREE(function) = unshare_expr(DECL_SAVED_TREE(function));
        spell_out_uses(&DECL_SAVED_TREE(function));
        pop_cfun();
    }
    if (contained.empty())
        return;
    for (tree function : functions)
        survey(function);
    for (tree function : contained) {
        if (other_uses[function] || stays_nested(function))
            continue;
        variable_set &variables = passed[function];
        find_node(DECL_SAVED_TREE(function), [&](tree t) {
            if (is_hosts(t, function))
                variables.insert(t);
            return false;
        });
    }
    add_those_of_callees();
    std::map<tree, std::map<tree, tree>> parameters;
    for (tree function : contained) {
        if (passed.count(function) && !passed[function].empty())
            parameters[function] = add_parameters(function);
        else
            passed.erase(function);
    }
    for (tree function : functions) {
        extend_calls(&DECL_SAVED_TREE(function));
        if (parameters.count(function))
            use_parameters(function, parameters[function]);
    }
}

void fortran_pass_host_variables(const std::vector<tree> &functions)
{
    host_variable_passer(functions).run();
}
