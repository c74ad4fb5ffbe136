/* Regions in the shape of a matrix product, c[i][j] += a[i][k] * b[k][j], and its relatives.
   The loops i, j and k run up to the sizes 0, 1 and 2.  Size 3 belongs to an optional fourth loop.  */

#include "nests.h"

#include <stddef.h>

enum axis { I, J, K, EXTRA, AXES };

/* What the fourth loop does.  */
enum extra { NO_EXTRA, BATCH, SECOND_SUM };

struct operand {
    struct array *array;
    enum axis axes[3];
    int rank, offset;
};

struct product {
    struct operand a, b, c;
    enum extra extra;
    enum axis order[3];
    int depths[AXES];
    bool is_triangular;
    bool is_declared; /* directives say that i and j are independent */
};

static void open_axis(struct product *product, enum axis axis)
{
    struct affine first = affine_constant(chance(8)), end = affine_size(axis);
    if (product->is_triangular && nest.depth > 0 && chance(55)) {
        struct affine outer = affine_plus(affine_index(random_below(nest.depth)), random_below(2));
        *(chance(50) ? &first : &end) = outer;
    }
    product->depths[axis] = nest.depth;
    loop_open_plain(first, end);
}

static const char *element(const struct product *product, struct operand *operand)
{
    struct affine subscripts[MAX_RANK] = {0};
    for (int d = 0; d < operand->rank; d++)
        subscripts[d] = affine_index(product->depths[operand->axes[d]]);
    subscripts[operand->rank - 1].constant = operand->offset;
    if (!operand->array)
        operand->array = array_new(operand->rank, subscripts, operand != &product->c);
    return array_element(operand->array, subscripts);
}

static struct operand matrix(enum axis row, enum axis column, bool has_extra)
{
    struct operand operand = {.offset = chance(8)};
    bool transposed = chance(30);
    if (has_extra)
        operand.axes[operand.rank++] = EXTRA;
    operand.axes[operand.rank++] = transposed ? column : row;
    operand.axes[operand.rank++] = transposed ? row : column;
    return operand;
}

static const char *summand(struct product *product)
{
    const char *a = element(product, &product->a), *b = element(product, &product->b);
    switch (random_below(8)) {
    case 0: return text("s0 * %s * %s", a, b);
    case 1: return text("%s * %s", b, a);
    case 2: return text("(%s - %s) * (%s + 1)", a, b, a);
    default: return text("%s * %s", a, b);
    }
}

/* Adds a term to TARGET, or to the element of c if that is null.  */
static void accumulate(struct product *product, const char *target)
{
    if (product->extra == SECOND_SUM)
        open_axis(product, EXTRA);
    if (!target)
        target = element(product, &product->c);
    const char *value = summand(product);
    if (hazard() || chance(5))
        line("if (%s != 2)", element(product, &product->a));
    if (chance(20))
        line("%s = %s + %s;", target, target, value);
    else
        line("%s %s %s;", target, random_word("+= += += -="), value);
    if (product->extra == SECOND_SUM)
        loop_close();
}

static void prepare_result(struct product *product)
{
    line("%s %s;", element(product, &product->c), chance(50) ? "= 0" : "*= s1");
}

/* The loop over k, inside those over i and j, with a scalar for the sum.  */
static void sum_in_scalar(struct product *product)
{
    const char *result = element(product, &product->c);
    bool is_local = product->is_declared || chance(60), continues = chance(25);
    const char *sum = is_local ? "sum" : "s2";
    line("%s%s = %s;", is_local ? text("%s ", element_name()) : "", sum, continues ? result : "0");
    if (product->is_declared && chance(60))
        line("#pragma acc loop reduction(+:sum)");
    open_axis(product, K);
    accumulate(product, sum);
    loop_close();
    if (continues || chance(40))
        line("%s = %s;", result, sum);
    else if (chance(50))
        line("%s += %s;", result, sum);
    else
        line("%s = 2 * %s + s1 * %s;", result, sum, result);
}

static void write_loops(struct product *product)
{
    int depth = nest.depth;
    const enum axis *order = product->order;
    if (product->extra == BATCH)
        open_axis(product, EXTRA);
    bool collapses = product->is_declared && chance(50);
    if (product->is_declared)
        line("#pragma acc %s%s", random_word("parallel kernels"),
             collapses ? " loop independent collapse(2)" : " loop independent");
    open_axis(product, order[0]);
    if (order[1] == K && chance(50)) {
        open_axis(product, order[2]);
        prepare_result(product);
        loop_close();
    }
    if (product->is_declared && !collapses && chance(70))
        line("#pragma acc loop independent");
    open_axis(product, order[1]);
    if (order[2] == K && chance(55)) {
        sum_in_scalar(product);
    } else {
        if (order[2] == K && chance(50))
            prepare_result(product);
        open_axis(product, order[2]);
        accumulate(product, NULL);
    }
    while (nest.depth > depth)
        loop_close();
}

static struct product random_product(bool is_declared)
{
    static const enum axis orders[][3] = {{I, J, K}, {J, I, K}, {I, J, K}, {I, K, J},
                                          {I, K, J}, {J, K, I}, {K, I, J}, {K, J, I}};
    struct product product = {.is_declared = is_declared};
    const enum axis *order = orders[random_below(is_declared ? 3 : 8)];
    for (int i = 0; i < 3; i++)
        product.order[i] = order[i];
    product.is_triangular = !is_declared && chance(25);
    if (chance(15))
        product.extra = !is_declared && chance(50) ? BATCH : SECOND_SUM;
    product.a = matrix(I, K, product.extra != NO_EXTRA);
    product.b = matrix(K, J, product.extra == SECOND_SUM);
    product.c = matrix(I, J, product.extra == BATCH);
    return product;
}

/* Makes OPERAND another view of ARRAY, if their ranks agree.  */
static void reuse(struct operand *operand, struct array *array)
{
    if (array && array->rank == operand->rank)
        operand->array = array;
}

static void choose_sizes(void)
{
    int large = chance(25) ? random_below(3) : -1, most = large < 0 && chance(30) ? 37 : 13;
    bool all_large = chance(6);
    for (int axis = I; axis <= K; axis++) {
        int value = chance(3) ? 0 : random_between(1, most);
        if (all_large || axis == large)
            value = random_between(127, chance(80) ? 140 : 270);
        nest.sizes[axis].min = nest.sizes[axis].max = value;
    }
    nest.sizes[EXTRA].min = nest.sizes[EXTRA].max = random_between(1, 3);
}

void products_region(void)
{
    /* A real must not feed its own product, or it would outgrow its precision.  */
    if (element_is_real() && nest.overlaps)
        nest.element = ELEMENT_UNSIGNED;
    else if (element_is_real() && chance(25))
        nest.element = ELEMENT_FLOAT;
    choose_sizes();

    if (!nest.overlaps && chance(20)) {
        nest.risk = 0;
        nest.is_parallel = nest.has_outer_indices = false;
        struct product product = random_product(true);
        write_loops(&product);
        return;
    }

    regions_directive();
    line("{");
    struct product first = random_product(false);
    bool in_place = !element_is_real() && hazard();
    if (in_place || chance(15)) {
        /* As in trmm and syrk.  */
        struct affine rows[] = {affine_constant(0),
                                affine_plus(affine_size(chance(50) ? J : K), -1)};
        struct array *shared = array_new(2, rows, !in_place);
        reuse(in_place ? &first.c : &first.a, shared);
        reuse(&first.b, shared);
    }
    write_loops(&first);
    if (!nest.is_parallel && nest.element != ELEMENT_FLOAT && chance(20)) {
        struct product second = random_product(false);
        reuse(&second.b, first.c.array);
        write_loops(&second);
    }
    line("}");
}
