/* The data of the programs from tools/sweeps.  */

int next_value(void);
void show(int item, double value);

enum { CELLS = 64 * 16 };

struct fields {
    unsigned *a0, *a1;
    int w;
};

unsigned g;

#define START(rows, columns, count)                                                                \
    volatile int sizes[] = {rows, columns, count};                                                 \
    int h = sizes[0], w = sizes[1], steps = sizes[2];                                              \
    unsigned k = g = 1, sum = 0, most = 0

#define ARRAY(name)                                                                                \
    unsigned name[CELLS];                                                                          \
    for (int p = 0; p < CELLS; p++)                                                                \
    (name)[p] = (unsigned)next_value()

#define POINTER(name)                                                                              \
    ARRAY(name##_cells);                                                                           \
    unsigned *volatile name##_hidden = name##_cells, *name = name##_hidden

static inline unsigned digest(const unsigned *cells)
{
    unsigned result = 0;
    for (int p = 0; p < CELLS; p++)
        result = (result ^ result >> 15) * 0x2c1b3c6dU + cells[p];
    return result;
}

#define FINISH()                                                                                   \
    unsigned results[] = {digest(a0), digest(a1), digest(a2), digest(a3), k, g, sum, most};        \
    for (int i = 0; i < 8; i++)                                                                    \
    show(i, results[i])
