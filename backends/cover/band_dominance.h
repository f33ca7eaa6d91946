// The states of a search along a band, and the test that finds the needless ones.
#pragma once

#include "backends/cover/band.h"

// A way to cover a row.
typedef struct {
  uint64_t rows; // bit 0 is that row, and the others are the later rows that it covers too
  int32_t cost, column;
} BandChoice;

// A row's choices, cheapest first.
typedef struct {
  BandChoice *begin, *end;
} BandChoices;

typedef struct {
  uint64_t covered; // bit 0 is the next row
  int32_t cost;     // above the cheapest state's at the last filter
  int32_t trail;    // the columns that it took
} BandState;

typedef struct {
  BandState *at;
  int32_t count;
  size_t capacity;
} BandStates;

typedef struct BandPage BandPage;

// Zeroed is ready for use.
typedef struct {
  BandStates spare;
  BandPage *pages;
  size_t page_capacity;
  int64_t work;
} BandFilter;

// Sorts the states by cost, and drops those that a cheaper one can catch up with at no more than
// the difference in cost plus `tolerance`. `ahead` holds the choices of the rows from the next on.
void band_filter_states(BandFilter *filter, const BandChoices *ahead, int32_t tolerance,
                        BandStates *states);
void band_filter_free(BandFilter *filter);
