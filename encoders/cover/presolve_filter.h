// The first round of column dominance, which on a map removes two columns in three.
#pragma once

#include "base/deadline.h"
#include "core/set_cover.h"

#define LINES_PER_BATCH 4096

typedef enum {
  COLUMN_UNTESTED,  // its neighbourhood is too large, or the deadline passed
  COLUMN_MAXIMAL,   // no other has all its rows at no more cost, except later ones just the same
  COLUMN_DOMINATED, // the opposite, or it has no row
} ColumnVerdict;

// A ColumnVerdict for each column, the same on any number of threads. Release with memory_free().
uint8_t *cover_filter_columns(const SetCover *cover, int32_t threads, const Deadline *deadline);
