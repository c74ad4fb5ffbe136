#include "gcc/descriptors.h"

#include "gcc/code.h"
#include "gcc/markers.h"

std::vector<site *> sites;

tree new_descriptor(const char *prefix, size_t size)
{
    tree decl = build_decl(UNKNOWN_LOCATION, VAR_DECL, create_tmp_var_name(prefix),
                           words_type(size / sizeof(void *)));
    TREE_STATIC(decl) = TREE_ADDRESSABLE(decl) = TREE_USED(decl) = true;
    DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = true;
    return keep_alive(decl);
}

site *new_site(const directive *directive, size_t argument_count)
{
    sites.push_back(new site{directive,
                             keep_alive(current_function_decl),
                             {},
                             argument_count,
                             new_descriptor("acc_site", sizeof(accrt_site)),
                             NULL_TREE,
                             NULL_TREE,
                             false,
                             nullptr});
    return sites.back();
}

static tree number(intptr_t value)
{
    return build_int_cst(ptr_type_node, value);
}

static tree text(const char *string)
{
    return string ? build_string_literal(strlen(string) + 1, string) : null_pointer_node;
}

static tree define(tree decl, const std::vector<tree> &words, bool is_read_only = true)
{
    gcc_assert(int_size_in_bytes(TREE_TYPE(decl)) ==
               (HOST_WIDE_INT)(words.size() * sizeof(void *)));
    vec<constructor_elt, va_gc> *elements = nullptr;
    for (size_t i = 0; i < words.size(); i++)
        CONSTRUCTOR_APPEND_ELT(elements, size_int(i), fold_convert(ptr_type_node, words[i]));
    DECL_INITIAL(decl) = build_constructor(TREE_TYPE(decl), elements);
    TREE_STATIC(DECL_INITIAL(decl)) = true;
    TREE_READONLY(decl) = is_read_only;
    varpool_node::finalize_decl(decl);
    varpool_node::get(decl)->analyze();
    return address_of(decl);
}

/* The kind of the site's entry INDEX, now that the kernel is known.  */
static intptr_t final_kind(const site &site, size_t index)
{
    intptr_t kind = site.maps[index].kind & ~MAP_UNCHANGED_IF_UNUSED;
    size_t argument = index - (site.maps.size() - site.argument_count);
    if (kind != ACCRT_MAP_USE_DEVICE_PTR || !site.region ||
        bitset_has(&site.region->dereferenced, argument))
        return kind;
    if (bitset_has(&site.region->compared, argument))
        return +ACCRT_MAP_USE_DEVICE_PTR_IF_PRESENT | ACCRT_MAP_BOUND;
    return site.maps[index].kind & MAP_UNCHANGED_IF_UNUSED ? ACCRT_MAP_FIRSTPRIVATE_INT
                                                           : ACCRT_MAP_USE_DEVICE_PTR_IF_PRESENT;
}

static tree define_maps(const site &site)
{
    std::vector<tree> words;
    for (size_t i = 0; i < site.maps.size(); i++)
        words.insert(words.end(), {number(final_kind(site, i)), text(site.maps[i].name)});
    if (words.empty())
        return null_pointer_node;
    return define(new_descriptor("acc_maps", site.maps.size() * sizeof(accrt_map)), words);
}

static void define_site(const site &site)
{
    const directive *directive = site.directive;
    expanded_location where = expand_location((location_t)directive->location);
    intptr_t flags = (directive_find(directive, CLAUSE_FINALIZE) ? ACCRT_SITE_FINALIZE : 0) |
                     (directive_find(directive, CLAUSE_IF_PRESENT) ? ACCRT_SITE_IF_PRESENT : 0);
    define(site.decl,
           {number(ACCRT_ABI_VERSION), text(where.file), number(where.line),
            text(fndecl_name(site.function)), text(directive_table[directive->kind].spelling),
            number(flags), number((intptr_t)site.maps.size()),
            number((intptr_t)site.argument_count), define_maps(site)});
}

static tree define_unit(const acc_unit &unit, const std::string &constants)
{
    intptr_t flags =
        (unit.uses_double ? ACCRT_UNIT_FP64 : 0) | (unit.may_contract ? 0 : ACCRT_UNIT_NO_CONTRACT);
    return define(new_descriptor("acc_unit", sizeof(accrt_unit)),
                  {number(ACCRT_ABI_VERSION), text(main_input_filename), number(flags),
                   text(unit.opencl[ACCRT_SCHEDULE_CPU]), text(unit.opencl[ACCRT_SCHEDULE_GPU]),
                   text(unit.cuda), build_string_literal(constants.size() + 1, constants.c_str()),
                   number((intptr_t)constants.size()), number((intptr_t)unit.regions.count),
                   null_pointer_node},
                  false);
}

static void define_region(const site &site, tree unit, intptr_t index)
{
    std::vector<tree> words = {unit, number(index)};
    for (const accrt_plan &plan : site.region->plans)
        words.insert(words.end(),
                     {text(plan.kernel), text(plan.finish), number(plan.levels),
                      number(plan.gang_bytes), number(plan.worker_bytes), number(plan.lane_bytes),
                      number(plan.partial_bytes), number(plan.local_bytes)});
    define(site.region_decl, words);
}

void define_descriptors(const acc_unit &unit, const std::string &constants)
{
    tree unit_address = unit.regions.count ? define_unit(unit, constants) : NULL_TREE;
    intptr_t index = 0;
    for (const site *site : sites) {
        if (varpool_node::get(site->decl))
            define_site(*site);
        if (site->region)
            define_region(*site, unit_address, index++);
    }
}
