// An exhaustive search on bit sets, for small dense problems whose covers have few columns.
#pragma once

#include "core/problem.h"

typedef struct BitsetSearch BitsetSearch;

// About how much memory a search takes.
int64_t bitset_search_bytes(const SetCover *cover);

// Looks for a cover of at most `size` columns, which must be 1 or more, whatever they cost. The
// problem must have a row.
BitsetSearch *bitset_search_new(const SetCover *cover, int32_t size);
void bitset_search_free(BitsetSearch *search);

typedef enum { BITSET_OPEN, BITSET_FOUND, BITSET_NONE } BitsetOutcome;

// Goes on until it has taken all of `budget`, roughly in nanoseconds, or knows the outcome. A cover
// that it finds is appended to `solution`.
BitsetOutcome bitset_search_run(BitsetSearch *search, int64_t *budget, IntVec *solution);
