/* The calls that abi.h describes.  */

#include "gcc/common/static-data.h"
#include "gcc/common/tree-search.h"
#include "gcc/lower/lower.h"
#include "gcc/model/containers.h"

// clang-format off
#include "gomp-constants.h"
// clang-format on

#define SAME_AS_LIBGOMP(kind) static_assert((int)ACCRT_MAP_##kind == (int)GOMP_MAP_##kind)
SAME_AS_LIBGOMP(ALLOC);
SAME_AS_LIBGOMP(TO);
SAME_AS_LIBGOMP(FROM);
SAME_AS_LIBGOMP(TOFROM);
SAME_AS_LIBGOMP(FORCE_PRESENT);
SAME_AS_LIBGOMP(IF_PRESENT);
SAME_AS_LIBGOMP(RELEASE);
SAME_AS_LIBGOMP(STRUCT);
SAME_AS_LIBGOMP(ATTACH);
SAME_AS_LIBGOMP(DETACH);
SAME_AS_LIBGOMP(FIRSTPRIVATE);
SAME_AS_LIBGOMP(FIRSTPRIVATE_INT);
SAME_AS_LIBGOMP(USE_DEVICE_PTR);
SAME_AS_LIBGOMP(USE_DEVICE_PTR_IF_PRESENT);

static intptr_t kind_of(const bound_item &item)
{
    int kind = clause_table[item.clause].map;
    /* A const object may lie in memory that cannot be written back to.  */
    if (kind == ACCRT_MAP_TOFROM && (item.covers || item.is_vector) && !item.is_through_pointer &&
        TREE_READONLY(item.variable))
        return ACCRT_MAP_TO | item.map_flags;
    return kind | item.map_flags | (item.is_element ? ACCRT_MAP_ELEMENT : 0);
}

void add_pointer_entries(std::vector<map_entry> &entries, accrt_map_kind kind,
                         const bound_item &item)
{
    for (size_t i = 0; i < (item.is_vector ? VECTOR_POINTERS : 1); i++)
        entries.push_back({kind, item.text,
                           fold_build_pointer_plus_hwi(item.pointer, i * sizeof(void *)),
                           size_int(MAX(item.pointer_size, sizeof(void *))), item.start});
}

void add_dimension_entries(std::vector<map_entry> &entries, const bound_item &item)
{
    for (auto [first, second] : item.dimensions)
        entries.push_back(
            item.has_rows
                ? map_entry{ACCRT_MAP_ROWS, nullptr, first, second, null_pointer_node}
                : map_entry{ACCRT_MAP_DIMENSION, nullptr, null_pointer_node, first, second});
}

tree variable_data(const bound_item &item)
{
    return item.is_through_pointer ? item.variable : address_of(item.variable);
}

tree pointer_bytes(const bound_item &item)
{
    return size_int(
        MAX(item.pointer_size, (item.is_vector ? VECTOR_POINTERS : 1) * sizeof(void *)));
}

/* A region reaches the members of a structure from one address, so those that one
   directive maps share a block, with the pointers to the sections that it maps.  */
static void add_structures(std::vector<map_entry> &entries, const bound_construct &construct)
{
    std::set<tree> done;
    auto is_mapped_member = [](const bound_item &item) {
        int kind = clause_table[item.clause].map;
        return item.is_member && kind >= ACCRT_MAP_ALLOC && kind <= ACCRT_MAP_TOFROM;
    };
    for (const bound_item &first : construct.items) {
        if (!is_mapped_member(first) || !first.covers || !done.insert(first.variable).second)
            continue;
        hull bytes;
        size_t count = 0;
        for (const bound_item &item : construct.items) {
            if (item.variable != first.variable || !is_mapped_member(item) ||
                !(item.covers || item.holds_pointer))
                continue;
            bytes.add_section(
                distance_between(item.covers ? item.start : item.pointer, variable_data(first)),
                item.covers ? item.size : pointer_bytes(item));
            count++;
        }
        if (count > 1)
            entries.push_back({ACCRT_MAP_STRUCT, get_name(first.variable),
                               bytes.start(variable_data(first), boolean_true_node),
                               bytes.size(boolean_true_node), null_pointer_node});
    }
}

std::vector<map_entry> data_entries(const bound_construct &construct)
{
    std::vector<map_entry> entries, pointers;
    for (const bound_item &item : construct.items) {
        if (clause_table[item.clause].map == NO_MAP || item.is_inferred)
            continue;
        if (item.clause != CLAUSE_ATTACH && item.clause != CLAUSE_DETACH)
            entries.push_back(
                {kind_of(item), item.text, item.start, item.size, item.base, item.layout});
        add_dimension_entries(entries, item);
        if (item.follows_pointer && construct.model->part != ON_UPDATE)
            add_pointer_entries(
                pointers,
                construct.model->part == ON_EXIT_DATA ? ACCRT_MAP_DETACH : ACCRT_MAP_ATTACH, item);
    }
    if (construct.model->part & (ON_DATA | ON_ENTER_DATA))
        add_structures(entries, construct);
    entries.insert(entries.end(), pointers.begin(), pointers.end());
    return entries;
}

/* Emits the code that gives RECORD its WORDS.  */
static void fill_record(code_block &code, tree record, const std::vector<tree> &words,
                        formula values)
{
    std::vector<formula::value> results;
    results.reserve(words.size());
    for (tree word : words)
        results.push_back(values.add(word));
    std::vector<tree> arguments = {NULL_TREE, address_of(record)};
    arguments[0] = values.define(results, arguments);

    /* A region may well capture a variable that only it will set.  */
    gimple_seq earlier = std::exchange(code.statements, nullptr);
    code.add(runtime_call(code.where, "accrt_evaluate", arguments));
    for_each_statement(code.statements,
                       [](gimple *stmt) { suppress_warning(stmt, OPT_Wuninitialized); });
    code.add(std::exchange(code.statements, earlier));
}

/* The call record and its arrays are one array of words.  */
tree emit_call_record(code_block &code, const bound_construct &construct,
                      const std::vector<map_entry> &entries, size_t argument_count, site **made,
                      const std::vector<tree *> &kept)
{
    site *site = new_site(construct.directive, argument_count);
    if (made)
        *made = site;
    const size_t header = sizeof(accrt_call) / sizeof(void *), count = entries.size();
    std::vector<tree> shapes;
    for (const map_entry &entry : entries) {
        data_layout layout = with_fixed_type(entry.layout);
        site->layouts.push_back(
            {layout.type, layout.flags(), layout.shape.size() / 2, shapes.size()});
        shapes.insert(shapes.end(), layout.shape.begin(), layout.shape.end());
    }
    const size_t shapes_at = header + 3 * count + construct.waits.size();
    tree record = new_object(words_type(shapes_at + shapes.size() + kept.size() + 1), "acc_call");
    auto part = [&](size_t index) { return address_of(word_at(record, header + index * count)); };

    const tree *operands = construct.operands;
    std::vector<tree> words = {address_of(site->decl),
                               part(0),
                               part(1),
                               part(2),
                               operands[CONSTRUCT_ENABLED],
                               operands[CONSTRUCT_ASYNC],
                               ssize_int(construct.model->wait_count),
                               part(3),
                               operands[CONSTRUCT_GANGS],
                               operands[CONSTRUCT_WORKERS],
                               operands[CONSTRUCT_VECTOR_LENGTH],
                               operands[CONSTRUCT_GANGS_2],
                               operands[CONSTRUCT_GANGS_3],
                               operands[CONSTRUCT_ARRAY_BYTES],
                               operands[CONSTRUCT_DEVICE_NUMBER],
                               null_pointer_node,
                               address_of(word_at(record, shapes_at))};
    gcc_assert(words.size() == header);
    for (tree map_entry::*field : {&map_entry::address, &map_entry::size, &map_entry::base})
        for (const map_entry &entry : entries)
            words.push_back(entry.*field);
    words.insert(words.end(), construct.waits.begin(), construct.waits.end());
    words.insert(words.end(), shapes.begin(), shapes.end());
    for (const map_entry &entry : entries)
        site->maps.push_back({entry.kind, entry.name});
    for (tree *value : kept) {
        if (CONSTANT_CLASS_P(*value))
            continue;
        words.push_back(*value);
        *value = fold_convert(TREE_TYPE(*value), word_at(record, words.size() - 1));
    }
    fill_record(code, record, words, construct.values);
    return address_of(record);
}

tree address_in_record(tree call, size_t index)
{
    return word_at(TREE_OPERAND(call, 0), sizeof(accrt_call) / sizeof(void *) + index);
}

static map_entry kernel_entry(code_block &code, const kernel_argument &argument, tree value)
{
    if (POINTER_TYPE_P(argument.type)) {
        tree target = TREE_TYPE(argument.type);
        while (variably_modified_type_p(target, NULL_TREE) && TREE_CODE(target) == ARRAY_TYPE)
            target = TREE_TYPE(target);
        return {argument.is_device_pointer ? ACCRT_MAP_FIRSTPRIVATE_INT : ACCRT_MAP_USE_DEVICE_PTR,
                argument.text,
                value,
                size_one_node,
                value,
                {target, true, {}}};
    }
    tree copy = new_object(argument.type, "acc_argument");
    code.assign(copy, value);
    return {ACCRT_MAP_FIRSTPRIVATE,        argument.text,     address_of(copy),
            TYPE_SIZE_UNIT(argument.type), null_pointer_node, {argument.type, false, {}}};
}

void lower_launch(code_block &code, const bound_construct &construct)
{
    const direct_call &direct = *construct.model->direct;
    std::vector<map_entry> entries;
    for (size_t i = 0; i < direct.arguments.size(); i++)
        entries.push_back(
            kernel_entry(code, direct.arguments[i], construct.direct[DIRECT_SIZE_COUNT + i]));
    std::vector<tree> words = {text_word(direct.name), text_word(direct.symbol)};
    words.insert(words.end(), construct.direct.begin(),
                 construct.direct.begin() + DIRECT_SIZE_COUNT);
    gcc_assert(words.size() * sizeof(void *) == sizeof(accrt_direct));
    tree kernel = new_object(words_type(words.size()), "acc_kernel");
    for (size_t i = 0; i < words.size(); i++)
        code.assign(word_at(kernel, i), words[i]);
    tree call = emit_call_record(code, construct, entries, entries.size());
    code.add(runtime_call(code.where, "accrt_launch", {call, address_of(kernel)}));
}
