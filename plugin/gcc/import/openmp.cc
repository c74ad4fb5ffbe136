/* OpenMP's routines, and the calls of libgomp that GCC makes of constructs.  A team is a gang.  A thread is
   an iteration of the loop that stands for a parallel region.  Anywhere else there is one thread, so
   code that asks for its number makes the loops run in order.  */

#include "gcc/common/symbols.h"
#include "gcc/import/import.h"
#include "gcc/model/directives.h"

extern "C" {
#include "kernel/walk.h"
}

static const char THREAD[] = "omp_get_thread_num", THREADS[] = "omp_get_num_threads";

const ir_expr *function_importer::call_openmp(gcall *call, tree callee)
{
    static const std::map<std::string, std::pair<int, unsigned>> constants = {
        {"omp_is_initial_device", {0, 0}},
        {"omp_get_dynamic", {0, 0}},
        {"omp_get_nested", {0, 0}},
        {"omp_in_parallel", {0, HAS_ONE_THREAD}},
        {"omp_get_max_threads", {1, HAS_ONE_THREAD}},
        {"omp_get_thread_limit", {1, HAS_ONE_THREAD}},
        {"omp_set_num_threads", {0, HAS_ONE_THREAD}},
        {"omp_set_dynamic", {0, 0}},
        {THREAD, {0, HAS_ONE_THREAD | IS_IN_ORDER}},
        {THREADS, {1, HAS_ONE_THREAD}},
        {"GOMP_barrier", {0, HAS_ONE_THREAD}},
        {"GOMP_single_start", {1, HAS_ONE_THREAD}},
        {"GOMP_single_copy_start", {0, HAS_ONE_THREAD}},
        {"GOMP_single_copy_end", {0, 0}},
        {"GOMP_taskwait", {0, 0}},
        {"GOMP_taskyield", {0, 0}},
        {"GOMP_critical_start", {0, IS_ALONE}},
        {"GOMP_critical_end", {0, 0}},
        {"GOMP_critical_name_start", {0, IS_ALONE}},
        {"GOMP_critical_name_end", {0, 0}},
        {"GOMP_atomic_start", {0, IS_ALONE}},
        {"GOMP_atomic_end", {0, 0}},
        {"omp_init_lock", {0, 0}},
        {"omp_destroy_lock", {0, 0}},
        {"omp_set_lock", {0, IS_ALONE | HAS_ONE_THREAD}},
        {"omp_unset_lock", {0, 0}}};
    std::string name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(callee));
    if (fndecl_built_in_p(callee, BUILT_IN_SYNC_SYNCHRONIZE) ||
        fndecl_built_in_p(callee, BUILT_IN_ATOMIC_THREAD_FENCE))
        name = "GOMP_critical_start";
    if (!offloads_openmp ||
        (!startswith(name.c_str(), "omp_") && !startswith(name.c_str(), "GOMP_")))
        return nullptr;
    if (name.back() == '_')
        name.pop_back();
    device_needs &needs = unit.needs[at.function];
    needs.flags |= ACCRT_VARIES_WITH_DEVICE;
    ir_datatype type = ir_scalar(IR_I32);
    if (name == "omp_get_team_num" || name == "omp_get_num_teams") {
        needs.threads |= ASKS_FOR_TEAM;
        needs.flags |= ACCRT_NEEDS_POSITION;
        return ir_convert(type, ir_special(name == "omp_get_team_num" ? IR_GANG : IR_GANGS));
    }
    if (is_kernel && (name == THREAD || name == THREADS)) {
        ir_stmt *question = emit(at, IR_CALL);
        question->name = name == THREAD ? THREAD : THREADS;
        question->var = ir_new_var(at.function, type, nullptr);
        return ir_read(question->var);
    }
    if (name == "GOMP_parallel" && TREE_CODE(gimple_call_arg(call, 0)) == ADDR_EXPR) {
        tree body = TREE_OPERAND(gimple_call_arg(call, 0), 0);
        return call_routine(gimple_build_call(body, 1, gimple_call_arg(call, 1)), body);
    }
    auto known = constants.find(name);
    if (known == constants.end())
        return refuse(arena_format("OpenMP's '%s' cannot run on a device", name.c_str()));
    needs.threads |= known->second.second;
    needs.flags |= needs.threads & ~HAS_ONE_THREAD ? +ACCRT_NEEDS_POSITION : 0;
    return ir_number(type, known->second.first);
}

static bool is_team(const ir_loop *loop)
{
    return loop->origin && loop->origin->leaves == LEAF_PARALLEL;
}

/* TEAM is the loop of the parallel region that BLOCK is directly in, or null.  */
static void answer_questions(ir_block block, const ir_loop *team, unsigned &threads)
{
    for (size_t i = 0; i < block.count; i++) {
        ir_stmt *stmt = block.at[i];
        const ir_loop *inner = team;
        if (stmt->loop && stmt->loop->origin && stmt->loop->origin->leaves & LEAF_PARALLEL)
            inner = is_team(stmt->loop) ? stmt->loop : nullptr;
        answer_questions(stmt->body, inner, threads);
        answer_questions(stmt->otherwise, inner, threads);
        if (stmt->kind != IR_CALL || (stmt->name != THREAD && stmt->name != THREADS))
            continue;
        bool is_number = stmt->name == THREAD;
        threads |= is_number && !team ? IS_IN_ORDER : 0;
        const ir_expr *answer = !team       ? ir_u64(!is_number)
                                : is_number ? ir_read(team->dimensions.at[0].index)
                                            : team->dimensions.at[0].count;
        stmt->kind = IR_ASSIGN;
        stmt->name = nullptr;
        LIST_PUSH(stmt->operands, ir_convert(stmt->var->type, answer));
    }
}

void arrange_threads(ir_region *region, unsigned threads)
{
    ir_block loops = ir_all_loops(region->kernel->body);
    threads |= region->kernel->calls_external ? +HAS_ONE_THREAD : 0;
    for (size_t i = 0; i < loops.count; i++)
        if (is_team(loops.at[i]->loop) && threads & HAS_ONE_THREAD)
            loops.at[i]->loop->dimensions.at[0].count = ir_u64(1);
    answer_questions(region->kernel->body, nullptr, threads);
    for (size_t i = 0; i < loops.count; i++) {
        ir_loop *loop = loops.at[i]->loop;
        if (!loop->origin)
            continue;
        /* Nothing else shows which team has an iteration.  */
        if (!(threads & ASKS_FOR_TEAM)) {
            loop->chunk = nullptr;
            loop->requested_levels = 0;
        }
        loop->keeps_order |= loop->origin->is_in_order ||
                             (threads & IS_IN_ORDER && !is_team(loop)) ||
                             (threads & ASKS_FOR_TEAM && loop->origin->leaves == LEAF_DISTRIBUTE);
    }
    if (threads & IS_ALONE || (threads & ASKS_FOR_TEAM && region->is_kernels)) {
        region->is_serial = region->has_one_gang = true;
        region->is_kernels = region->has_num_gangs = false;
    }
}
