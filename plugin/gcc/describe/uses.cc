#include "gcc/describe/uses.h"

#include "gcc/common/static-data.h"
#include "gcc/common/tree-build.h"
#include "gcc/model/fortran-arrays.h"

static size_t entry_of(const site &site, size_t argument)
{
    return site.maps.size() - site.argument_count + argument;
}

function_uses::function_uses(const site &site) : region(&site)
{
    std::vector<argument_type> types;
    for (size_t i = 0; i < site.argument_count; i++) {
        const fixed_layout &layout = site.layouts[entry_of(site, i)];
        bool is_many = layout.flags & ACCRT_LAYOUT_MANY;
        /* In C++ it may be a reference.  */
        types.push_back({layout.type, lang_GNU_Fortran() && is_many, !is_many && !lang_GNU_CXX()});
    }
    found = points_to_in_region(site.host, types);
}

function_uses::function_uses(tree routine)
    : found(routine ? points_to_in_routine(routine) : points_to())
{
}

/* The kernel has lost its dead code, but does not tell what becomes of an address that it stores or
   passes on.  It takes that as a write.  */
bool function_uses::may_access(size_t index) const
{
    const data_object *object = found.arguments[index];
    return bitset_has(&region->region->dereferenced, index) ||
           (bitset_has(&region->region->written, index) && object &&
            object->flags & (ACCRT_USE_ACCESSED | ACCRT_USE_ESCAPES));
}

bool function_uses::may_write(size_t index) const
{
    const data_object *object = found.arguments[index];
    return bitset_has(&region->region->written, index) &&
           (!object || object->flags & ACCRT_USE_WRITTEN);
}

intptr_t function_uses::site_flags() const
{
    return (has_stores ? ACCRT_SITE_STORES_POINTERS : 0) |
           (found.hides_address ? ACCRT_SITE_HIDES_ADDRESS : 0);
}

static intptr_t element_size(const data_object &object)
{
    auto view = object.views.find(0);
    return view == object.views.end() ? 0 : int_size_in_bytes(view->second);
}

/* The name of a member of what NAME is or points to.  */
static std::string member_name(std::string name, bool is_pointer, bool is_many, std::string path)
{
    if (is_many)
        name += lang_GNU_Fortran() ? "(:)" : "[]";
    else if (is_pointer && path[0] == '.')
        path.replace(0, 1, "->");
    return name + path;
}

static bool is_used_target(const data_object *target)
{
    return target && target->flags & (ACCRT_USE_ACCESSED | ACCRT_USE_ESCAPES | ACCRT_USE_COMPARED |
                                      ACCRT_USE_KEPT | ACCRT_USE_NUMBER);
}

void function_uses::add_link(std::vector<tree> &words, const data_object &holder,
                             const pointer_field &field, const std::string &name, bool is_stored)
{
    static const data_object unused = {};
    auto slot = holder.slots.find(field.offset);
    data_object *target = slot == holder.slots.end() ? nullptr : slot->second.target;
    bool is_array = field.kind != ACCRT_LINK_POINTER && field.kind != ACCRT_LINK_CLASS;
    if (target && is_array)
        target->flags |= ACCRT_USE_MANY;
    if (region && is_array && target && target->flags & ACCRT_USE_ACCESSED)
        report(REPORT_OPTIMIZED, region->directive->location,
               "implicit %s(%s), unless that is present",
               target->flags & ACCRT_USE_WRITTEN ? "copy" : "copyin", name.c_str());
    /* Its elements share words, so iterations that write them race.  */
    if (region && field.is_to_bits && target && target->flags & ACCRT_USE_ACCESSED)
        report(REPORT_SORRY, region->directive->location,
               "'%s' is a std::vector of bool; use one of char", name.c_str());
    std::vector<tree> repeats;
    for (auto [length, stride] : field.repeats)
        repeats.insert(repeats.end(), {number_word(length), number_word(stride)});
    has_stores |= is_stored;
    words.insert(
        words.end(),
        {text_word(name.c_str()), number_word(field.kind), number_word(field.detail),
         number_word((is_stored ? ACCRT_LINK_STORED : 0) | (field.is_owner ? ACCRT_LINK_OWNER : 0) |
                     (field.is_class_table ? ACCRT_LINK_TO_TABLE : 0) |
                     (is_fortran_number(field.pointee) ? ACCRT_LINK_TO_NUMBERS : 0)),
         number_word(field.offset), number_word((intptr_t)field.repeats.size()),
         define_array("acc_repeats", repeats), define(target ? *target : unused, name, true)});
}

/* Those without links are shared.  */
static tree define_leaf(const std::vector<intptr_t> &numbers)
{
    static std::map<std::vector<intptr_t>, tree> known;
    tree &decl = known[numbers];
    if (!decl) {
        std::vector<tree> words;
        words.reserve(numbers.size() + 2);
        for (intptr_t number : numbers)
            words.push_back(number_word(number));
        words.insert(words.end(), {number_word(0), null_pointer_node});
        define_words(decl = new_descriptor("acc_use", sizeof(accrt_use)), words);
    }
    return address_of(decl);
}

static std::vector<intptr_t> numbers_of(const data_object &object, intptr_t mask)
{
    intptr_t flags = object.flags & mask, size = element_size(object);
    if (object.is_recursive)
        flags &= ~(intptr_t)ACCRT_USE_CERTAIN;
    if (flags & ACCRT_USE_MANY || object.first >= object.end)
        return {flags, size, 0, 0, INTPTR_MAX, INTPTR_MIN};
    return {flags, size, object.first, object.end, object.first_end, object.last_start};
}

tree function_uses::define(const data_object &object, const std::string &name, bool is_pointer,
                           intptr_t mask)
{
    if (auto known = defined.find(&object); known != defined.end())
        return address_of(known->second);
    std::set<HOST_WIDE_INT> stored = object.stored_pointers(), offsets = stored;
    for (const auto &[offset, slot] : object.slots)
        if (is_used_target(slot.target))
            offsets.insert(offset);
    std::vector<intptr_t> numbers = numbers_of(object, mask);
    if (offsets.empty() && object.virtual_bases.empty() && object.numbers.empty())
        return define_leaf(numbers);

    tree decl = defined[&object] = new_descriptor("acc_use", sizeof(accrt_use));
    std::vector<tree> links, words;
    std::set<HOST_WIDE_INT> done;
    for (HOST_WIDE_INT offset : offsets) {
        pointer_field field;
        if (object.find_field(offset, &field) && done.insert(field.offset).second)
            add_link(links, object, field,
                     member_name(name, is_pointer, object.flags & ACCRT_USE_MANY, field.path),
                     stored.count(field.offset));
    }
    for (auto [place, base] : object.virtual_bases)
        links.insert(links.end(),
                     {text_word(name.c_str()), number_word(ACCRT_LINK_BASE),
                      number_word(place.second), number_word(0), number_word(place.first),
                      number_word(0), null_pointer_node, define(*base, name, is_pointer)});
    for (HOST_WIDE_INT offset : object.numbers)
        links.insert(links.end(), {text_word(name.c_str()), number_word(ACCRT_LINK_NUMBER),
                                   number_word(0), number_word(0), number_word(offset),
                                   number_word(0), null_pointer_node, null_pointer_node});
    words.reserve(numbers.size() + 2);
    for (intptr_t number : numbers)
        words.push_back(number_word(number));
    size_t count = done.size() + object.virtual_bases.size() + object.numbers.size();
    words.insert(words.end(), {number_word((intptr_t)count), define_array("acc_links", links)});
    return define_words(decl, words);
}

tree function_uses::define_arguments()
{
    std::vector<tree> words;
    for (size_t i = 0; i < region->argument_count; i++) {
        data_object *object = found.arguments[i];
        const fixed_layout &layout = region->layouts[entry_of(*region, i)];
        const char *name = region->maps[entry_of(*region, i)].name;
        if (!object || !is_used_target(object)) {
            words.push_back(null_pointer_node);
            continue;
        }
        /* Arithmetic on the address of a member does not make an array of "this".  */
        if (strcmp(name, "this") == 0 && !(object->flags & ACCRT_USE_SWEPT))
            object->flags &= ~(intptr_t)ACCRT_USE_MANY;
        if (layout.type && !(object->flags & (ACCRT_USE_MANY | ACCRT_USE_FLEXIBLE)) &&
            object->first < object->end && RECORD_OR_UNION_TYPE_P(layout.type) &&
            (object->first < 0 || object->end > int_size_in_bytes(layout.type)))
            object->flags |= ACCRT_USE_CAST;
        words.push_back(define(*object, name,
                               layout.flags & ACCRT_LAYOUT_MANY || strcmp(name, "this") == 0,
                               may_write(i) ? -1 : ~(intptr_t)ACCRT_USE_WRITTEN));
    }
    return define_array("acc_uses", words);
}

/* Whether TYPE is that of a polymorphic scalar of Fortran's that has BINDING.  */
static bool has_binding(tree type, const char *binding)
{
    if (!is_polymorphic(type) || !POINTER_TYPE_P(TREE_TYPE(TYPE_FIELDS(type))))
        return false;
    tree table = TREE_TYPE(TREE_TYPE(DECL_CHAIN(TYPE_FIELDS(type))));
    for (tree entry = TYPE_FIELDS(table); entry; entry = DECL_CHAIN(entry))
        if (strcmp(get_name(entry), binding) == 0)
            return true;
    return false;
}

tree function_uses::define_object(tree override, const char *binding)
{
    tree first = DECL_ARGUMENTS(override);
    if (!first || !POINTER_TYPE_P(TREE_TYPE(first)) ||
        (lang_GNU_Fortran() && !has_binding(TREE_TYPE(TREE_TYPE(first)), binding)))
        return NULL_TREE;
    function_uses uses(NULL_TREE);
    uses.found = points_to_in_method(override);
    data_object *object = uses.found.arguments[0];
    if (lang_GNU_Fortran())
        object = object->slots[0].target;
    if (!object)
        return NULL_TREE;
    object->flags &= ~(intptr_t)ACCRT_USE_MANY;
    return uses.define(*object, get_name(first), true);
}

tree function_uses::define_global(tree variable)
{
    auto object = found.globals.find(variable);
    if (object == found.globals.end() || pointer_fields(TREE_TYPE(variable)).empty())
        return null_pointer_node;
    return define(*object->second, get_name(variable), false);
}
