/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/streams.h"

#include <stdlib.h>
#include <sys/param.h>

static struct range whole_of(const struct stream *stream)
{
    int64_t last = stream->stride * (stream->rows - 1);
    return (struct range){stream->row.start + (uintptr_t)MIN(last, 0),
                          stream->row.end + (uintptr_t)MAX(last, 0)};
}

static struct margins join_margins(struct margins a, struct margins b)
{
    return (struct margins){MAX(a.first, b.first), MIN(a.end, b.end)};
}

static bool may_join(const struct stream *a, const struct stream *b)
{
    uintptr_t gap = (uintptr_t)llabs(a->stride);
    bool has_same_margins =
        a->margins.first == b->margins.first && a->margins.end == b->margins.end;
    return a->use == b->use && a->stride == b->stride && a->rows == b->rows &&
           (has_same_margins ? a->row.start <= b->row.end + gap && b->row.start <= a->row.end + gap
                             : a->row.start == b->row.start && a->row.end == b->row.end);
}

void streams_add(struct streams *streams, struct stream stream)
{
    for (struct stream *old = streams->at; old < streams->at + streams->count; old++) {
        if (may_join(old, &stream)) {
            old->row = range_hull(old->row, stream.row);
            old->margins = join_margins(old->margins, stream.margins);
            return;
        }
    }
    streams->at[streams->count++] = stream;
}

void streams_flatten(struct streams *streams)
{
    for (struct stream *stream = streams->at; stream < streams->at + streams->count; stream++)
        *stream = (struct stream){.row = whole_of(stream), .rows = 1, .use = stream->use};
}

static int64_t floor_quotient(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

/* A row of B meets only those of A that are from *LEAST to *MOST rows before it.  */
static bool find_distances(const struct stream *a, const struct stream *b, int64_t *least,
                           int64_t *most)
{
    *least = 1 - a->rows;
    *most = b->rows - 1;
    if (a->rows == 1 && b->rows == 1)
        return true;
    int64_t stride = a->rows > 1 ? a->stride : b->stride;
    if (!stride || (b->rows > 1 && b->stride != stride))
        return false;
    /* The distance times the stride lies strictly between these.  */
    int64_t below = (int64_t)(a->row.start - b->row.end),
            above = (int64_t)(a->row.end - b->row.start);
    *least = MAX(*least, floor_quotient(stride > 0 ? below : -above, llabs(stride)) + 1);
    *most = MIN(*most, floor_quotient((stride > 0 ? above : -below) - 1, llabs(stride)));
    return true;
}

bool streams_follow(const struct streams *earlier, const struct streams *later,
                    struct margins *margins)
{
    bool has_dependence = false;
    *margins = (struct margins){0};
    for (const struct stream *b = later->at; b < later->at + later->count; b++) {
        struct range whole = whole_of(b);
        for (const struct stream *a = earlier->at; a < earlier->at + earlier->count; a++) {
            /* Results are delivered last, in the order of their launches.  */
            if ((a->use == ACCRT_SWEEP_READS && b->use == ACCRT_SWEEP_READS) ||
                b->use == ACCRT_SWEEP_DELIVERS || !ranges_overlap(whole_of(a), whole))
                continue;
            int64_t least, most;
            if (a->use == ACCRT_SWEEP_DELIVERS || !find_distances(a, b, &least, &most))
                return false;
            if (least > most)
                continue;
            struct margins needed = {a->margins.first + most, a->margins.end + least};
            *margins = has_dependence ? join_margins(*margins, needed) : needed;
            has_dependence = true;
        }
    }
    return true;
}

bool streams_conflict(const struct streams *streams, struct range bytes, bool is_write)
{
    for (const struct stream *stream = streams->at; stream < streams->at + streams->count; stream++)
        if ((is_write || stream->use != ACCRT_SWEEP_READS) &&
            ranges_overlap(whole_of(stream), bytes))
            return true;
    return false;
}

size_t streams_bytes(const struct streams *streams)
{
    size_t bytes = 0;
    for (size_t i = 0; i < streams->count; i++) {
        struct range whole = whole_of(&streams->at[i]);
        size_t known = 0;
        for (size_t j = 0; j < i; j++) {
            struct range other = whole_of(&streams->at[j]);
            if (ranges_overlap(whole, other))
                known = MAX(known, MIN(whole.end, other.end) - MAX(whole.start, other.start));
        }
        bytes += range_size(whole) - known;
    }
    return bytes;
}
