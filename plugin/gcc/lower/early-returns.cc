/* A region on the multicore device may return before its work is done, if the host goes on to another
   region and does nothing in between that the runtime cannot see.  The runtime can then interleave
   the two (libaccoffload/launch/chain.h).  This pass runs on optimised code, and lists the memory
   that the host uses on the way:

     loop: accrt_compute (one);             loop: accrt_compute_early (one, reads n);
           accrt_compute (two, n);                accrt_compute_early (two, n, writes a, writes b);
           swap a and b;                          swap a and b;
           if (...) goto loop;                    if (...) goto loop;
                                                  accrt_catch_up ();  */

#include "gcc/common/tree-build.h"
#include "gcc/lower/lower.h"

#include "cfghooks.h"
#include "dominance.h"
#include "gimplify-me.h"
#include "tree-dfa.h"
#include "tree-into-ssa.h"

enum { MOST_USES = 48, MOST_BLOCKS = 200 };

namespace
{

/* Some bytes of a variable, or behind the SSA name BASE.  */
struct memory_use {
    tree base;
    HOST_WIDE_INT first, end;
    bool is_write;
};

typedef std::vector<memory_use> use_list;

/* A block that does nothing but compute, use USES and perhaps end with a launch.  */
struct quiet_block {
    use_list uses;
    bool launches = false;
    bool leads_to_launch = false;
};

class early_returns
{
  public:
    explicit early_returns(function *fun);
    /* Returns whether any region gets one.  */
    bool add();

  private:
    std::map<basic_block, gcall *> launches; /* each ends its block */
    std::map<basic_block, quiet_block> quiet;
    std::set<edge> exits;

    void survey(basic_block block);
    void mark_ways_to(basic_block launch);
    bool leads_to_launch(basic_block block) const;
    bool return_early(basic_block start, gcall *launch);
};

} // namespace

static bool is_call_of(const gimple *stmt, const char *name)
{
    tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;
    return callee && DECL_NAME(callee) && id_equal(DECL_NAME(callee), name);
}

static std::set<tree> regions_with_sweeps()
{
    std::set<tree> regions;
    for (const site *site : sites)
        for (size_t i = 0; site->region && i < site->region->parts.count; i++)
            if (site->region->parts.at[i]->sweep)
                regions.insert(site->region_decl);
    return regions;
}

static bool launches_sweep(gimple *stmt)
{
    static const std::set<tree> regions = regions_with_sweeps();
    if (!is_call_of(stmt, "accrt_compute") || stmt_ends_bb_p(stmt))
        return false;
    tree region = gimple_call_arg(stmt, 1);
    return TREE_CODE(region) == ADDR_EXPR && regions.count(TREE_OPERAND(region, 0));
}

static void add_use(use_list &uses, memory_use use)
{
    auto old = std::find_if(uses.begin(), uses.end(),
                            [&](const memory_use &other) { return other.base == use.base; });
    if (old == uses.end())
        uses.push_back(use);
    else
        *old = {use.base, MIN(old->first, use.first), MAX(old->end, use.end),
                old->is_write || use.is_write};
}

/* Returns whether it is known which bytes REFERENCE means.  */
static bool add_reference(use_list &uses, tree reference, bool is_write)
{
    poly_int64 offset, size, most;
    bool is_reversed;
    tree base = get_ref_base_and_extent(reference, &offset, &size, &most, &is_reversed);
    if (CONSTANT_CLASS_P(base) || TREE_CODE(base) == SSA_NAME ||
        (DECL_P(base) && !may_be_aliased(base)))
        return true;
    HOST_WIDE_INT first, bits, shift = 0;
    if (!offset.is_constant(&first) || !most.is_constant(&bits) || first < 0 || bits < 0)
        return false;
    if (TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME) {
        shift = int_cst_value(TREE_OPERAND(base, 1));
        base = TREE_OPERAND(base, 0);
    } else if (!DECL_P(base) || (VAR_P(base) && DECL_HARD_REGISTER(base))) {
        return false;
    }
    add_use(uses, {base, shift + first / BITS_PER_UNIT, shift + CEIL(first + bits, BITS_PER_UNIT),
                   is_write});
    return true;
}

static bool is_quiet(gimple *stmt, use_list &uses)
{
    switch (gimple_code(stmt)) {
    case GIMPLE_DEBUG:
    case GIMPLE_LABEL:
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
    case GIMPLE_COND:
    case GIMPLE_SWITCH: return true;
    case GIMPLE_CALL:
        /* The runtime's formulas look after what they load.  */
        return is_call_of(stmt, "accrt_evaluate") ||
               (!gimple_vuse(stmt) && !gimple_has_side_effects(stmt) && !stmt_ends_bb_p(stmt));
    case GIMPLE_ASSIGN:
        return (gimple_clobber_p(stmt) || !gimple_has_volatile_ops(stmt)) &&
               !stmt_ends_bb_p(stmt) &&
               (!gimple_store_p(stmt) || add_reference(uses, gimple_assign_lhs(stmt), true)) &&
               (!gimple_assign_load_p(stmt) ||
                add_reference(uses, gimple_assign_rhs1(stmt), false));
    default: return false;
    }
}

early_returns::early_returns(function *fun)
{
    std::vector<gcall *> calls;
    basic_block block;
    FOR_EACH_BB_FN(block, fun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
        if (launches_sweep(gsi_stmt(i)))
            calls.push_back(as_a<gcall *>(gsi_stmt(i)));
    if (calls.empty())
        return;
    for (gcall *call : calls)
        launches[split_block(gimple_bb(call), call)->src] = call;
    FOR_EACH_BB_FN(block, fun)
    survey(block);
    for (const auto &[start, call] : launches)
        mark_ways_to(start);
    calculate_dominance_info(CDI_DOMINATORS);
}

void early_returns::survey(basic_block block)
{
    quiet_block found;
    found.launches = launches.count(block);
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
        if (!launches_sweep(gsi_stmt(i)) && !is_quiet(gsi_stmt(i), found.uses))
            return;
    if (!has_abnormal_or_eh_outgoing_edge_p(block))
        quiet[block] = found;
}

void early_returns::mark_ways_to(basic_block launch)
{
    for (std::vector<basic_block> work = {launch}; !work.empty();) {
        auto found = quiet.find(work.back());
        work.pop_back();
        if (found == quiet.end() || found->second.leads_to_launch)
            continue;
        found->second.leads_to_launch = true;
        for (unsigned i = 0; i < EDGE_COUNT(found->first->preds); i++)
            work.push_back(EDGE_PRED(found->first, i)->src);
    }
}

bool early_returns::leads_to_launch(basic_block block) const
{
    auto found = quiet.find(block);
    return found != quiet.end() && found->second.leads_to_launch;
}

/* Whether BASE has at the end of START the value that it has in the blocks WAY.  */
static bool is_known_at(tree base, basic_block start, const std::set<basic_block> &way)
{
    if (DECL_P(base) || SSA_NAME_IS_DEFAULT_DEF(base))
        return true;
    basic_block origin = gimple_bb(SSA_NAME_DEF_STMT(base));
    return !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(base) && !way.count(origin) &&
           dominated_by_p(CDI_DOMINATORS, start, origin);
}

static gcall *build_call(location_t where, const char *name, const std::vector<tree> &arguments,
                         gimple_stmt_iterator *before)
{
    tree call = runtime_call(where, name, arguments);
    auto_vec<tree> values;
    for (int i = 0; i < call_expr_nargs(call); i++)
        values.safe_push(force_gimple_operand_gsi(before, CALL_EXPR_ARG(call, i), true, NULL_TREE,
                                                  true, GSI_SAME_STMT));
    gcall *stmt = gimple_build_call_vec(get_callee_fndecl(call), values);
    gimple_set_location(stmt, where);
    return stmt;
}

static void replace_launch(gcall *launch, const use_list &uses)
{
    std::vector<tree> arguments = {gimple_call_arg(launch, 0), gimple_call_arg(launch, 1),
                                   gimple_call_arg(launch, 2), number((ptrdiff_t)uses.size())};
    for (const memory_use &use : uses) {
        tree base = DECL_P(use.base) ? address_of(use.base) : use.base;
        arguments.push_back(fold_build_pointer_plus_hwi(base, use.first));
        arguments.push_back(number(use.is_write ? use.first - use.end : use.end - use.first));
    }
    gimple_stmt_iterator at = gsi_for_stmt(launch);
    gcall *call = build_call(gimple_location(launch), "accrt_compute_early", arguments, &at);
    gimple_move_vops(call, launch);
    gsi_replace(&at, call, false);
}

bool early_returns::return_early(basic_block start, gcall *launch)
{
    if (!leads_to_launch(single_succ(start)))
        return false;
    std::vector<basic_block> way = {single_succ(start)};
    std::set<basic_block> seen(way.begin(), way.end());
    std::vector<edge> own_exits;
    use_list uses;
    for (size_t i = 0; i < way.size() && i <= MOST_BLOCKS; i++) {
        const quiet_block &block = quiet[way[i]];
        for (const memory_use &use : block.uses)
            add_use(uses, use);
        for (unsigned j = 0; !block.launches && j < EDGE_COUNT(way[i]->succs); j++) {
            edge next = EDGE_SUCC(way[i], j);
            if (!leads_to_launch(next->dest))
                own_exits.push_back(next);
            else if (seen.insert(next->dest).second)
                way.push_back(next->dest);
        }
    }
    auto is_known = [&](const memory_use &use) { return is_known_at(use.base, start, seen); };
    if (way.size() > MOST_BLOCKS || uses.size() > MOST_USES ||
        !std::all_of(uses.begin(), uses.end(), is_known))
        return false;
    for (edge exit : own_exits)
        if (exits.insert(exit).second)
            gsi_insert_on_edge(exit,
                               build_call(gimple_location(launch), "accrt_catch_up", {}, nullptr));
    replace_launch(launch, uses);
    return true;
}

bool early_returns::add()
{
    bool has_any = false;
    basic_block block;
    FOR_EACH_BB_FN(block, cfun)
    if (launches.count(block))
        has_any |= return_early(block, launches[block]);
    return has_any;
}

unsigned let_regions_return_early(function *fun)
{
    if (!early_returns(fun).add())
        return 0;
    gsi_commit_edge_inserts();
    mark_virtual_operands_for_renaming(fun);
    return TODO_update_ssa_only_virtuals;
}
