/* gfortran's source lines, between their loading and their parsing.  */

#include "gcc/gfortran/gfortran.h"
#include "gcc/model/directives.h"
#include "gcc/model/plain-loops.h"
#include "gcc/read/cache-directives.h"

// clang-format off
#include "incpath.h"
// clang-format on

extern "C" {
#include "fortran/rewrite.h"
}

/* These are not in the plugin headers.  */
struct gfc_line {
    location_t location;
    void *file;
    gfc_line *next;
    int is_truncated;
    bool has_debug_information;
    unsigned text[1];
};

struct gfc_position {
    unsigned *character;
    gfc_line *line;
};

enum { GFC_FIXED_FORM = 1 };

extern gfc_position gfc_current_locus;
extern int gfc_current_form;
extern int gfc_cpp_handle_option(size_t, const char *, int);

static bool (*load_source)();
static void (*parse_source)();

static gfc_line *insert_after(gfc_line *previous, const char *text, const gfc_line *origin)
{
    size_t length = strlen(text);
    gfc_line *line = XCNEWVAR(gfc_line, sizeof(gfc_line) + length * sizeof(unsigned));
    line->location = origin->location;
    line->file = origin->file;
    line->next = std::exchange(previous->next, line);
    std::copy_n((const unsigned char *)text, length, line->text);
    return line;
}

/* gfortran looks for an intrinsic module only among its own.  */
static void drop_intrinsic(gfc_line *line, std::string &text)
{
    int first = 0, end = 0, name_end = 0;
    std::string lower = text;
    std::transform(lower.begin(), lower.end(), lower.begin(), [](char c) { return TOLOWER(c); });
    sscanf(lower.c_str(), " use %n, intrinsic%n :: openacc%n", &first, &end, &name_end);
    if (!name_end || ISIDNUM(text[name_end]))
        return;
    std::fill(line->text + first, line->text + end, ' ');
    text.replace(first, end - first, end - first, ' ');
}

/* The line of WHERE, as if in a system header.  The user has not written the carriers, and can do
   nothing about warnings of them.  */
static location_t without_warnings(location_t where)
{
    static std::map<location_t, location_t> known;
    location_t &result = known[where];
    if (!result) {
        expanded_location place = expand_location(where);
        linemap_add(line_table, LC_ENTER, true, place.file, place.line);
        result = linemap_line_start(line_table, place.line, 0);
        linemap_add(line_table, LC_LEAVE, false, nullptr, 0);
    }
    return result;
}

/* gfortran holds on to its lines, so each stays in its place.  One that changes is left empty.  */
static void apply_edits(const std::vector<gfc_line *> &lines, const fortran_source &source,
                        const edited_lines &edited)
{
    gfc_line *last = lines[0];
    size_t current = 0;
    for (size_t i = 0; i < edited.count; i++) {
        const edited_line &line = edited.at[i];
        gfc_line *origin = lines[line.origin];
        bool is_part = line.kind == LINE_KEPT;
        if (is_part && line.origin > current)
            last = lines[current = line.origin];
        if (line.text == source.lines[line.origin].text && last == origin)
            continue;
        last = insert_after(last, line.text, origin);
        if (line.kind == LINE_CARRIER)
            last->location = without_warnings(origin->location);
        if (!is_part)
            continue;
        origin->text[0] = 0;
        if (std::exchange(origin->is_truncated, false) && !source.is_fixed_form)
            report(REPORT_ERROR, source.lines[current].location,
                   "this line is too long; continue it, or use -ffree-line-length-none");
    }
}

static void replace_directives()
{
    std::vector<gfc_line *> lines;
    std::vector<fortran_line> texts;
    for (gfc_line *line = gfc_current_locus.line; line; line = line->next) {
        std::string text;
        for (const unsigned *c = line->text; *c; c++)
            text += (char)*c;
        drop_intrinsic(line, text);
        lines.push_back(line);
        texts.push_back({arena_format("%s", text.c_str()),
                         linemap_position_for_loc_and_offset(line_table, line->location,
                                                             strspn(text.c_str(), " \t") + 1)});
    }
    fortran_source source = {texts.data(),
                             texts.size(),
                             gfc_current_form == GFC_FIXED_FORM,
                             flag_openmp || flag_openmp_simd,
                             offloads_openmp,
                             offloads_standard_loops};
    struct fortran_rewrite found = fortran_rewrite(&source);
    if (!found.lines.count)
        return;
    if (found.first_directive)
        note_directive((location_t)found.first_directive);
    unit_has_atomics |= offloads_openmp && unit_has_directives;
    if (found.needs_unified_memory)
        memory_mode = ACCRT_MEMORY_UNIFIED;
    apply_edits(lines, source, found.lines);
    parsed_directives.assign(found.directives.at, found.directives.at + found.directives.count);
    std::for_each(parsed_directives.begin(), parsed_directives.end(), cache_directives_note);
    std::for_each(found.dropped.at, found.dropped.at + found.dropped.count, note_plain_loop);
    for (size_t i = 0; i < found.variables.count; i++)
        fortran_declare_variable(found.variables.at[i].module, found.variables.at[i].name);
}

static bool load()
{
    flag_openacc = true;
    if (!load_source())
        return false;
    replace_directives();
    flag_openacc = unit_has_directives;
    if (unit_has_directives)
        fortran_imply_recursive();
    fortran_mark_packing();
    /* The rest of a construct in error would only bring more messages.  */
    return !seen_error();
}

static void parse()
{
    parse_source();
    flag_openacc = false;
    set_cfun(nullptr);
    current_function_decl = NULL_TREE;
    if (!seen_error())
        fortran_read_functions();
}

static void parse_self_test()
{
    parse_source();
    cgraph_node *node;
    FOR_EACH_FUNCTION(node)
    if (tree function = node->decl; DECL_SAVED_TREE(function)) {
        push_cfun(DECL_STRUCT_FUNCTION(function));
        fortran_read_carriers(&DECL_SAVED_TREE(function));
        fortran_self_test(function);
        exit(seen_error());
    }
}

void fortran_start(const char *folder, bool is_self_test)
{
    std::string failure = std::string(folder) + "/failed-self-test.txt";
    if (access(failure.c_str(), F_OK) == 0) {
        sorry("accplugin cannot compile Fortran with this version of GCC; %qs says why",
              failure.c_str());
        return;
    }
    if (flag_repack_arrays)
        sorry("accplugin cannot be used with %<-frepack-arrays%>");
    put_fortran_folder_first(folder);
    add_path(xstrdup(folder), INC_QUOTE, true, false);
    gfc_cpp_handle_option(OPT_U, "_OPENACC", true);
    gfc_cpp_handle_option(OPT_D, OPENACC_DEFINITION, true);
    load_source = std::exchange(lang_hooks.init, load);
    parse_source = std::exchange(lang_hooks.parse_file, is_self_test ? parse_self_test : parse);
}
