/* However levels are assigned to a nest, each iteration runs exactly once.  */

#include "support/check.h"

enum { X = 5, Y = 7, Z = 19 };

static int visits[X][Y][Z];

#define PRAGMA(text) _Pragma(#text)
#define CHECK_NEST(outer, middle, inner)                                                           \
    do {                                                                                           \
        PRAGMA(acc parallel loop outer num_workers(2) vector_length(8))                            \
        for (int x = 0; x < X; x++) {                                                              \
            PRAGMA(acc loop middle)                                                                \
            for (int y = 0; y < Y; y++) {                                                          \
                PRAGMA(acc loop inner)                                                             \
                for (int z = 0; z < Z; z++)                                                        \
                    visits[x][y][z] += 1 + x + y * z;                                              \
            }                                                                                      \
        }                                                                                          \
        CHECK_EQUAL(wrong_cells(), 0);                                                             \
    } while (0)

/* Also clears the array for the next nest.  */
static int wrong_cells(void)
{
    int wrong = 0;
    for (int x = 0; x < X; x++)
        for (int y = 0; y < Y; y++)
            for (int z = 0; z < Z; z++) {
                wrong += visits[x][y][z] != 1 + x + y * z;
                visits[x][y][z] = 0;
            }
    return wrong;
}

int main(void)
{
    CHECK_NEST(gang, worker, vector);
    CHECK_NEST(gang worker, seq, vector);
    CHECK_NEST(gang, worker vector, seq);
    CHECK_NEST(gang worker vector, seq, seq);
    CHECK_NEST(gang vector, seq, seq);
    CHECK_NEST(seq, gang, vector);
    CHECK_NEST(gang, seq, worker);
    CHECK_NEST(independent, independent, independent);
    CHECK_NEST(gang, independent, vector);
}
