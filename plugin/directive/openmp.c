/* Each of our directives is written as tokens, from the clauses that it needs, and then parsed.  */

#include "directive/openmp.h"

#include <ctype.h>
#include <string.h>

typedef LIST(struct token_span) span_list;

struct translator {
    const struct openmp_directive *source;
    unsigned leaves; /* with what "loop" stands for here */
    unsigned around;
    bool is_fortran;
    unsigned earlier_errors;
    bool *is_used; /* for each clause */
    /* Of the directive at hand.  */
    struct source_directive origin;
    LIST(struct acc_token) tokens;
    LIST(const struct acc_token *) sources;
    made_list made;
};

/* Whether WORD is one of WORDS, which blanks separate.  */
static bool is_among(const char *word, const char *words)
{
    return strstr(arena_format(" %s ", words), arena_format(" %s ", word));
}

/* The next clause after PREVIOUS, which may be null, that has one of NAMES; or null.  */
static const struct openmp_clause *next_clause(struct translator *t, const char *names,
                                               const struct openmp_clause *previous)
{
    const struct openmp_clause *clauses = t->source->clauses.at;
    for (size_t i = previous ? (size_t)(previous - clauses) + 1 : 0; i < t->source->clauses.count;
         i++) {
        if (is_among(clauses[i].name->text, names)) {
            t->is_used[i] = true;
            return &clauses[i];
        }
    }
    return NULL;
}

#define FOR_EACH_CLAUSE(clause, t, names)                                                          \
    for (const struct openmp_clause *(clause) = NULL; ((clause) = next_clause(t, names, clause));)

static span_list list_in(struct token_span span)
{
    span_list list = {0};
    while (span.count)
        LIST_PUSH(list, span_take(&span, ","));
    return list;
}

/* What follows the colon in CLAUSE, or all.  *MODIFIERS gets what comes before.  */
static struct token_span operand_of(const struct openmp_clause *clause,
                                    struct token_span *modifiers)
{
    struct token_span rest = clause->argument, before = span_take(&rest, ":");
    if (modifiers)
        *modifiers = (struct token_span){before.first, rest.count ? before.count : 0};
    return rest.count ? rest : before;
}

static void refuse(const struct translator *t, const struct acc_token *word)
{
    report(REPORT_SORRY, word->location, "'%s' on a '%s' for a device", word->text,
           t->source->spelling);
}

static void add_words(struct translator *t, const char *words)
{
    for (; *words; words += strspn(words, " ")) {
        int length = (int)strcspn(words, " ");
        LIST_PUSH(t->tokens,
                  ((struct acc_token){arena_format("%.*s", length, words),
                                      isalpha((unsigned char)*words), t->source->location}));
        LIST_PUSH(t->sources, NULL);
        words += length;
    }
}

/* A clause that starts with HEAD, which has its opening parenthesis.  */
static void add_clause(struct translator *t, const char *head, struct token_span operand)
{
    add_words(t, head);
    for (size_t i = 0; i < operand.count; i++) {
        LIST_PUSH(t->tokens, operand.first[i]);
        LIST_PUSH(t->sources, &operand.first[i]);
    }
    add_words(t, ")");
}

static void begin(struct translator *t, enum directive_kind kind, unsigned leaves)
{
    t->origin = (struct source_directive){FROM_OPENMP, t->source->spelling, .leaves = leaves};
    memset(&t->tokens, 0, sizeof t->tokens);
    memset(&t->sources, 0, sizeof t->sources);
    add_words(t, directive_table[kind].spelling);
}

static void finish(struct translator *t)
{
    if (report_error_count != t->earlier_errors)
        return;
    const struct directive *directive = directive_parse_made(
        t->tokens.at, t->tokens.count, t->source->location, t->is_fortran, t->origin);
    if (directive)
        LIST_PUSH(t->made, ((struct made_directive){directive, t->sources.at, t->sources.count}));
}

/* The condition that applies to the leaf NAME, if any.  */
static struct token_span condition_for(struct translator *t, const char *name)
{
    FOR_EACH_CLAUSE(clause, t, "if")
    {
        struct token_span leaf, condition = operand_of(clause, &leaf);
        bool is_for_target = strcmp(name, "target") == 0;
        /* The host runs a region in order, so a false condition for all leaves needs no more.  */
        bool is_meant = leaf.count ? strcmp(leaf.first->text, name) == 0
                                   : is_for_target == (!t->around && !clause->is_inner);
        if (is_meant)
            return condition;
    }
    return (struct token_span){0};
}

static void add_target_clauses(struct translator *t)
{
    struct token_span condition = condition_for(t, "target"), modifiers;
    if (condition.count)
        add_clause(t, "if (", condition);
    FOR_EACH_CLAUSE(clause, t, "device")
    {
        add_clause(t, "device_num (", operand_of(clause, &modifiers));
        if (modifiers.count && !span_is(modifiers, "device_num"))
            refuse(t, modifiers.first);
    }
    FOR_EACH_CLAUSE(clause, t, "depend")
    t->origin.has_depend = true;
}

static const char *clause_for_map(const struct translator *t, const char *type)
{
    bool is_entry = t->source->kind == OPENMP_ENTER_DATA,
         is_exit = t->source->kind == OPENMP_EXIT_DATA;
    if (is_among(type, "release delete"))
        return is_exit ? "delete" : NULL;
    if (is_among(type, "alloc"))
        return is_exit ? NULL : "create";
    if (is_among(type, "to") || (is_among(type, "tofrom") && is_entry))
        return is_exit ? NULL : "copyin";
    if (is_among(type, "from") || is_exit)
        return is_entry ? NULL : "copyout";
    return "copy";
}

static void add_maps(struct translator *t)
{
    FOR_EACH_CLAUSE(clause, t, "map")
    {
        struct token_span words, items = operand_of(clause, &words);
        const char *type = "tofrom", *modifiers = "";
        bool is_always = false;
        for (const struct acc_token *word = words.first; word < words.first + words.count; word++) {
            if (is_among(word->text, "to from tofrom alloc release delete")) {
                type = word->text;
            } else if (is_among(word->text, "present")) {
                modifiers = " , present";
            } else if (!is_among(word->text, "always close ,")) {
                refuse(t, word);
                break;
            }
            is_always |= is_among(word->text, "always");
        }
        const char *name = clause_for_map(t, type);
        if (!name) {
            report(REPORT_ERROR, clause->name->location, "'%s' cannot map with '%s'",
                   t->source->spelling, type);
            continue;
        }
        is_always &= is_among(type, "to from tofrom");
        modifiers = arena_format("%s%s%s", modifiers, is_always ? " , always" : "",
                                 is_among(type, "delete") ? " , finalize" : "");
        add_clause(t,
                   *modifiers ? arena_format("%s ( %s :", name, modifiers + strlen(" , "))
                              : arena_format("%s (", name),
                   items);
    }
}

/* Whether one of the clauses NAMES has the variable that ITEM starts with.  */
static bool is_listed(struct translator *t, const char *names, struct token_span item)
{
    FOR_EACH_CLAUSE(clause, t, names)
    {
        span_list others = list_in(operand_of(clause, NULL));
        for (size_t i = 0; i < others.count; i++)
            if (item.count && others.at[i].count &&
                strcmp(others.at[i].first->text, item.first->text) == 0)
                return true;
    }
    return false;
}

static void read_defaultmap(struct translator *t, const struct openmp_clause *clause)
{
    static const struct {
        const char *spelling;
        enum clause_kind kind;
    } behaviours[] = {{"tofrom", CLAUSE_COPY},     {"to", CLAUSE_COPYIN},
                      {"from", CLAUSE_COPYOUT},    {"alloc", CLAUSE_CREATE},
                      {"present", CLAUSE_PRESENT}, {"firstprivate", CLAUSE_FIRSTPRIVATE}};
    struct token_span category = clause->argument, behaviour = span_take(&category, ":");
    bool is_for_all = !category.count || span_is(category, "all");
    int kind = 0;
    for (size_t i = 0; i < sizeof behaviours / sizeof *behaviours; i++)
        kind = span_is(behaviour, behaviours[i].spelling) ? (int)behaviours[i].kind + 1 : kind;
    if (is_for_all || span_is(category, "scalar"))
        t->origin.default_for_scalars = kind;
    if (is_for_all || span_is(category, "aggregate"))
        t->origin.default_for_aggregates = kind;
    bool is_usual = span_is(behaviour, "none") || span_is(behaviour, "default") ||
                    (t->is_fortran && kind == CLAUSE_COPY + 1);
    /* Fortran's arrays are reached through pointers, whose kinds cannot be told apart.  */
    bool is_met = t->is_fortran
                      ? span_is(category, "scalar")
                      : is_for_all || span_is(category, "scalar") || span_is(category, "aggregate");
    is_usual |= !t->is_fortran && span_is(category, "pointer") && kind == CLAUSE_FIRSTPRIVATE + 1;
    if (!is_usual && !(kind && is_met))
        refuse(t, clause->name);
}

static bool is_reduction_known(const struct translator *t, struct token_span op)
{
    const char *text = "";
    for (size_t i = 0; i < op.count; i++)
        text = arena_format("%s%s", text, op.first[i].text);
    for (size_t i = 0; i < REDUCE_COUNT; i++)
        if (strcmp(text, t->is_fortran ? reduction_table[i].fortran_spelling
                                       : reduction_table[i].spelling) == 0)
            return true;
    return false;
}

/* Returns false if one is the user's own, which one thread then performs on the variable itself.  */
static bool add_reductions(struct translator *t)
{
    bool are_known = true;
    FOR_EACH_CLAUSE(clause, t, "reduction")
    {
        struct token_span modifiers, items = operand_of(clause, &modifiers);
        span_list words = list_in(modifiers);
        if (words.count > 1 && !span_is(words.at[0], "default"))
            refuse(t, modifiers.first);
        struct token_span op = words.count ? words.at[words.count - 1] : modifiers;
        if (span_is(op, "-"))
            add_clause(t, "reduction ( + :", items);
        else if (!op.count || is_reduction_known(t, op))
            add_clause(
                t, "reduction (",
                (struct token_span){op.first, (size_t)(items.first - op.first) + items.count});
        else
            are_known = false;
    }
    return are_known;
}

/* Whether the clause is for the target itself, and no leaf within.  */
static bool is_targets_own(const struct translator *t, const struct openmp_clause *clause)
{
    bool is_joined = false;
    for (size_t i = 0; i < t->source->clauses.count; i++)
        is_joined |= t->source->clauses.at[i].is_inner;
    return !t->around && !clause->is_inner &&
           (is_joined || !(t->leaves & (LEAF_PARALLEL | LEAF_ANY_LOOP)));
}

static void add_results(struct translator *t)
{
    FOR_EACH_CLAUSE(clause, t, "reduction lastprivate")
    {
        span_list items = list_in(operand_of(clause, NULL));
        for (size_t i = 0; !clause->is_inner && i < items.count; i++)
            if (!is_listed(t, "map", items.at[i]))
                add_clause(t, "copy (", items.at[i]);
    }
}

static void make_target(struct translator *t)
{
    begin(t, t->leaves & LEAF_TEAMS ? DIRECTIVE_PARALLEL : DIRECTIVE_KERNELS,
          t->leaves & (LEAF_TARGET | LEAF_TEAMS));
    add_target_clauses(t);
    add_maps(t);
    add_results(t);
    FOR_EACH_CLAUSE(clause, t, "is_device_ptr has_device_addr")
    add_clause(t, "deviceptr (", clause->argument);
    FOR_EACH_CLAUSE(clause, t, "defaultmap")
    read_defaultmap(t, clause);
    FOR_EACH_CLAUSE(clause, t, "firstprivate private")
    {
        span_list items = list_in(clause->argument);
        bool is_first = is_among(clause->name->text, "firstprivate");
        for (size_t i = 0; i < items.count; i++)
            if (is_first ? !clause->is_inner && !is_listed(t, "map lastprivate", items.at[i])
                         : is_targets_own(t, clause))
                add_clause(t, is_first ? "firstprivate (" : "private (", items.at[i]);
    }
    bool is_ordered = !(t->leaves & (LEAF_PARALLEL | LEAF_ANY_LOOP)) && !add_reductions(t);
    FOR_EACH_CLAUSE(clause, t, "num_teams")
    if (!is_ordered)
        add_clause(t, "num_gangs (", operand_of(clause, NULL));
    if (is_ordered)
        add_words(t, "num_gangs ( 1 )");
    FOR_EACH_CLAUSE(clause, t, "thread_limit")
    add_clause(t, "vector_length (", clause->argument);
    finish(t);
}

static void add_privates(struct translator *t)
{
    FOR_EACH_CLAUSE(clause, t, "private")
    if (!is_targets_own(t, clause))
        add_clause(t, "private (", clause->argument);
}

static void make_team(struct translator *t)
{
    begin(t, DIRECTIVE_BLOCK, LEAF_PARALLEL);
    add_privates(t);
    struct token_span condition = condition_for(t, "parallel");
    const struct openmp_clause *threads = next_clause(t, "num_threads", NULL);
    if (!add_reductions(t) || t->around & LEAF_PARALLEL)
        t->origin.leaves = 0;
    if (threads)
        add_clause(t, "num_workers (", threads->argument);
    if (condition.count)
        add_clause(t, "if (", condition);
    finish(t);
}

/* For the copies that neither the target nor a loop makes.  */
static void make_block(struct translator *t)
{
    bool is_team = (t->leaves & (LEAF_PARALLEL | LEAF_ANY_LOOP)) == LEAF_PARALLEL;
    begin(t, DIRECTIVE_BLOCK, 0);
    if (!(t->leaves & (LEAF_PARALLEL | LEAF_ANY_LOOP)))
        add_privates(t);
    FOR_EACH_CLAUSE(clause, t, "firstprivate")
    {
        span_list items = list_in(clause->argument);
        for (size_t i = 0; i < items.count; i++)
            if (!is_listed(t, "lastprivate", items.at[i]) &&
                (t->around || clause->is_inner || (is_team && !is_targets_own(t, clause)) ||
                 is_listed(t, "map", items.at[i])))
                add_clause(t, "firstprivate (", items.at[i]);
    }
    if (t->tokens.count > 1)
        finish(t);
}

/* Whether a variable is both firstprivate and lastprivate, so that an iteration may see the last's.  */
static bool add_last_values(struct translator *t)
{
    bool is_carried = false;
    FOR_EACH_CLAUSE(clause, t, "lastprivate")
    {
        struct token_span modifiers;
        span_list items = list_in(operand_of(clause, &modifiers));
        is_carried |= modifiers.count > 0;
        for (size_t i = 0; i < items.count; i++) {
            is_carried |= is_listed(t, "firstprivate", items.at[i]);
            add_clause(t, "lastprivate (", items.at[i]);
        }
    }
    return is_carried;
}

static void make_loop(struct translator *t)
{
    begin(t, DIRECTIVE_LOOP, t->leaves & ~(LEAF_TARGET | LEAF_TEAMS));
    add_privates(t);
    bool is_sequential = !add_reductions(t);
    is_sequential |= add_last_values(t) || next_clause(t, "ordered", NULL);
    const struct openmp_clause *threads = next_clause(t, "num_threads", NULL);
    bool may_be_ordered = next_clause(t, "safelen", NULL) != NULL;
    may_be_ordered |= condition_for(t, "parallel").count || condition_for(t, "simd").count ||
                      (threads && span_is(threads->argument, "1"));
    bool has_teams = t->leaves & LEAF_DISTRIBUTE;
    t->origin.is_in_order = has_teams && may_be_ordered;
    t->origin.has_outer_copies = next_clause(t, "firstprivate", NULL) ||
                                 (t->around & LEAF_PARALLEL && !(t->leaves & LEAF_PARALLEL));
    bool is_auto = !has_teams && (may_be_ordered || !(t->leaves & LEAF_FOR));
    add_words(t, is_sequential ? "seq" : is_auto ? "auto" : "independent");
    FOR_EACH_CLAUSE(clause, t, "collapse")
    add_clause(t, "collapse (", clause->argument);
    FOR_EACH_CLAUSE(clause, t, "dist_schedule")
    {
        span_list words = list_in(clause->argument);
        if (words.count > 1 && !is_sequential)
            add_clause(t, "gang ( static :", words.at[1]);
    }
    finish(t);
}

/* The leaves that do what the directive's do, with "loop" bound to the innermost construct around it.  */
static unsigned bound_leaves(struct translator *t)
{
    unsigned around = t->around, leaves = t->source->leaves & ~LEAF_LOOP, all = leaves | around;
    const struct openmp_clause *binding = next_clause(t, "bind", NULL);
    if (!(t->source->leaves & LEAF_LOOP))
        return leaves;
    if (binding && !span_is(binding->argument, "teams"))
        return leaves | LEAF_FOR | LEAF_SIMD;
    if (all & LEAF_PARALLEL && (leaves & LEAF_PARALLEL || !(around & LEAF_ANY_LOOP)))
        return leaves | LEAF_FOR;
    if (all & LEAF_TEAMS && !(around & LEAF_ANY_LOOP))
        return leaves | LEAF_DISTRIBUTE | LEAF_SIMD;
    return leaves | LEAF_FOR | LEAF_SIMD;
}

static void make_construct(struct translator *t)
{
    if (t->around && t->leaves & (LEAF_TARGET | LEAF_TEAMS)) {
        report(REPORT_ERROR, t->source->location,
               t->leaves & LEAF_TARGET ? "'%s' cannot be inside a target region"
                                       : "'%s' must be all that its target region holds",
               t->source->spelling);
        return;
    }
    FOR_EACH_CLAUSE(clause, t, "default")
    if (!span_is(clause->argument, "shared") && !span_is(clause->argument, "none"))
        refuse(t, clause->name);
    FOR_EACH_CLAUSE(clause, t, "aligned nontemporal order proc_bind schedule shared simdlen")
    continue;
    if (t->leaves & LEAF_TARGET)
        make_target(t);
    if ((t->leaves & (LEAF_PARALLEL | LEAF_ANY_LOOP)) == LEAF_PARALLEL)
        make_team(t);
    make_block(t);
    if (t->leaves & LEAF_ANY_LOOP)
        make_loop(t);
}

static void make_data(struct translator *t, enum directive_kind kind)
{
    begin(t, kind, 0);
    add_target_clauses(t);
    add_maps(t);
    const char *names = "use_device_ptr use_device_addr";
    bool gives_addresses = kind == DIRECTIVE_DATA && next_clause(t, names, NULL);
    if (!gives_addresses || next_clause(t, "map", NULL))
        finish(t);
    if (!gives_addresses)
        return;
    begin(t, DIRECTIVE_HOST_DATA, 0);
    add_target_clauses(t);
    add_words(t, "if_present");
    FOR_EACH_CLAUSE(clause, t, names)
    add_clause(t, "use_device (", clause->argument);
    finish(t);
}

static void make_update(struct translator *t)
{
    begin(t, DIRECTIVE_UPDATE, 0);
    add_target_clauses(t);
    add_words(t, "if_present");
    FOR_EACH_CLAUSE(clause, t, "to from")
    {
        struct token_span modifiers, items = operand_of(clause, &modifiers);
        if (modifiers.count && !span_is(modifiers, "present"))
            refuse(t, modifiers.first);
        add_clause(t,
                   arena_format("%s (%s", is_among(clause->name->text, "to") ? "device" : "host",
                                modifiers.count ? " present :" : ""),
                   items);
    }
    finish(t);
}

made_list openmp_translate(const struct openmp_directive *source, unsigned around, bool is_fortran)
{
    struct translator t = {source,
                           0,
                           around,
                           is_fortran,
                           report_error_count,
                           .is_used = ARENA_ARRAY(bool, source->clauses.count)};
    if (source->stray) {
        report(REPORT_ERROR, source->stray->location, "expected a whole clause of '%s' at '%s'",
               source->spelling, source->stray->text);
        return t.made;
    }
    t.leaves = bound_leaves(&t);
    /* A region is done when the directive is, which is one order that OpenMP allows.  */
    next_clause(&t, "nowait", NULL);
    switch (source->kind) {
    case OPENMP_DATA: make_data(&t, DIRECTIVE_DATA); break;
    case OPENMP_ENTER_DATA: make_data(&t, DIRECTIVE_ENTER_DATA); break;
    case OPENMP_EXIT_DATA: make_data(&t, DIRECTIVE_EXIT_DATA); break;
    case OPENMP_UPDATE: make_update(&t); break;
    default: make_construct(&t); break;
    }
    for (size_t i = 0; i < source->clauses.count && t.made.count; i++)
        if (!t.is_used[i])
            refuse(&t, source->clauses.at[i].name);
    return t.made;
}
