// Weighted set cover in which each column's rows lie within BAND_SPAN consecutive ones.
#pragma once

#include "base/deadline.h"
#include "base/vec.h"

#define BAND_SPAN 64

// What a search may take in memory, for each of its rows and each of its max_states.
#define BAND_BYTES_PER_STATE 96

typedef struct {
  uint64_t rows; // bit i is row first + i
  int32_t first;
  int32_t cost; // from 0 to COVER_UNIT
} BandColumn;

// Rows count from 0, and each has a column.
typedef struct {
  const BandColumn *columns;
  int32_t column_count, row_count;
} Band;

typedef struct {
  int64_t bound; // no cover costs less
  int64_t loss;  // the cover that was found costs this much more
  int64_t work;  // roughly in nanoseconds, but the same on every run
} BandResult;

// Sets `used`, by column, to a cover, which is a cheapest one unless that takes more than
// `max_states` at once. If the deadline passes, only the bound means anything.
BandResult band_solve(const Band *band, int32_t max_states, const Deadline *deadline, bool *used);
