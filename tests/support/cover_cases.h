// Seeded set cover problems for tests, and their optima by plain enumeration.
#pragma once

#include "base/random.h"
#include "core/problem.h"

// A nullifier map of one of several kinds: sparse, dense, clustered, striped or periodic. Emitters
// out of reach are left out, so it has a cover.
SetCover case_map(Random *random, int32_t width, int32_t height);

// Rows of 1 to `max_size` random columns, without positions.
SetCover case_sets(Random *random, int32_t rows, int32_t columns, int32_t max_size);

// Either of the above, small enough for brute force.
SetCover case_small(Random *random);

// One list of columns a row, each ended by -1.
SetCover case_listed(const int32_t *entries, size_t count, int32_t columns);

// A smallest cover, by trying every column of the shortest open row. There must be one.
IntVec case_brute_force(const SetCover *cover);
int32_t case_optimum(const SetCover *cover);

// Whether the solution names distinct columns that cover every row.
bool case_is_cover(const SetCover *cover, const IntVec *solution);
