/* The present table keeps hundreds of adjacent ranges apart, in any order of entry and exit.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { PIECES = 301, LENGTH = 3 };

static int pieces[PIECES][LENGTH];

int main(void)
{
    for (int i = 0; i < PIECES; i++) {
        int *piece = pieces[i * 100 % PIECES];
        piece[0] = i * 100 % PIECES;
#pragma acc enter data copyin(piece[0:LENGTH])
    }
    for (int i = 0; i < PIECES; i += 2) {
#pragma acc exit data delete (pieces [i:1])
    }
    CHECK_EACH(i, PIECES, !!acc_is_present(pieces[i], sizeof pieces[i]), i % 2);

    for (int i = PIECES - 2; i > 0; i -= 2) {
        int *piece = pieces[i];
#pragma acc serial
        piece[1] = piece[LENGTH - 1] = 2 * piece[0];
#pragma acc exit data copyout(piece[0:LENGTH])
    }
    CHECK_EACH(i, PIECES, pieces[i][LENGTH - 1], i % 2 ? 2 * i : 0);
}
