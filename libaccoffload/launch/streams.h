/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The dependences between the launches of a chain, from the addresses that their rows use.  */

#ifndef ACCOFFLOAD_STREAMS_H
#define ACCOFFLOAD_STREAMS_H

#include "abi/abi.h"
#include "base/ranges.h"

/* A tile of a chain lies between two borders, which are numbers of rows.  A launch's part of it goes
   from the first border plus FIRST up to the second plus END.  FIRST is at least END.  */
struct margins {
    int64_t first, end;
};

/* Row p of ROWS uses the bytes ROW, moved by p * STRIDE.  */
struct stream {
    struct range row;
    int64_t stride, rows;
    enum accrt_sweep_use use;
    struct margins margins; /* of the launches that have it */
};

enum { MOST_STREAMS = 256 };

struct streams {
    size_t count;
    struct stream at[MOST_STREAMS];
};

/* Adds STREAM, or joins it to one beside it.  There must be room.  */
void streams_add(struct streams *streams, struct stream stream);

/* Makes all of each stream one row.  */
void streams_flatten(struct streams *streams);

/* Sets the narrowest *MARGINS with which a launch with the streams LATER finds in its own tile all that
   it depends on of EARLIER.  Returns false if there are none.  */
bool streams_follow(const struct streams *earlier, const struct streams *later,
                    struct margins *margins);

/* Whether the order matters between STREAMS and a use of BYTES.  */
bool streams_conflict(const struct streams *streams, struct range bytes, bool is_write);

/* About how many different bytes STREAMS use.  */
size_t streams_bytes(const struct streams *streams);

#endif
