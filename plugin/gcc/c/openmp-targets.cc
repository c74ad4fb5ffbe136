#include "gcc/c/openmp-targets.h"

#include "gcc/c/gcc-c-family.h"
#include "gcc/common/markers.h"
#include "gcc/model/construct.h"

static void (*earlier_handler)(cpp_reader *, location_t);
static std::set<location_t> skipped, reported;

bool peeks_word(cpp_reader *reader, int index, const char *word)
{
    const cpp_token *token = cpp_peek_token(reader, index);
    return token->type == CPP_NAME &&
           strcmp((const char *)NODE_NAME(token->val.node.node), word) == 0;
}

static void note_pragma(cpp_reader *reader, location_t where)
{
    if (peeks_word(reader, 0, "omp") && peeks_word(reader, 1, "target") &&
        !peeks_word(reader, 2, "data") && !peeks_word(reader, 2, "enter") &&
        !peeks_word(reader, 2, "exit") && !peeks_word(reader, 2, "update"))
        skipped.insert(where);
    if (earlier_handler)
        earlier_handler(reader, where);
}

void openmp_targets_watch()
{
    earlier_handler = std::exchange(cpp_get_callbacks(parse_in)->def_pragma, note_pragma);
}

static void warn_of_target(location_t where)
{
    if (reported.insert(where).second)
        report(REPORT_WARNING, where, HOST_LOOP_WARNING, "'omp target'", "-mp=gpu");
}

namespace
{

struct data_regions {
    int depth;
    bool has_entered;
    location_t start; /* of the first that is open */

    bool is_open() const
    {
        return depth || has_entered;
    }
    void pass_marker(tree call);
    void pass_statement(tree statement) const;
};

} // namespace

void data_regions::pass_marker(tree call)
{
    bool begins = marker_of(get_callee_fndecl(call)) == MARKER_BEGIN;
    const construct *model = construct_of(call);
    if (!is_open())
        start = (location_t)model->directive->location;
    if (model->part == ON_DATA)
        depth += begins ? 1 : -1;
    if (model->part & (ON_ENTER_DATA | ON_EXIT_DATA))
        has_entered = model->part == ON_ENTER_DATA;
}

/* A skipped pragma leaves nothing in the tree, but comes before the statement that it governs.  */
void data_regions::pass_statement(tree statement) const
{
    location_t here = EXPR_LOCATION(statement);
    if (TREE_CODE(statement) == OMP_TARGET)
        warn_of_target(here);
    for (location_t pragma : skipped)
        if (here && linemap_compare_locations(line_table, start, pragma) > 0 &&
            linemap_compare_locations(line_table, pragma, here) >= 0)
            warn_of_target(pragma);
}

void openmp_targets_report(tree body)
{
    auto visit = [](tree *t, int *, void *data) {
        data_regions &regions = *(data_regions *)data;
        enum marker marker =
            TREE_CODE(*t) == CALL_EXPR ? marker_of(get_callee_fndecl(*t)) : MARKER_NONE;
        if (marker == MARKER_BEGIN || marker == MARKER_END)
            regions.pass_marker(*t);
        else if (regions.is_open())
            regions.pass_statement(*t);
        return NULL_TREE;
    };
    data_regions regions = {};
    if (flag_openmp || !skipped.empty())
        walk_tree_without_duplicates(&body, visit, &regions);
}
