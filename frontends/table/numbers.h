// A table with a number for each cell of a map, such as its costs.
#pragma once

#include "base/decimal.h"
#include "frontends/notes.h"
#include "frontends/options.h"

typedef struct {
  int32_t width, height;
  const bool *needed; // by cell; the others may be left blank, and read as 0
  int32_t most_whole; // if not 0, the numbers are whole and at most this
} NumberRules;

// The option's table in reading order, with no negative number; NULL on error. Release it with
// memory_free().
Decimal *number_table_read(const PuzzleOption *option, const NumberRules *rules, Notes *notes,
                           Error *error);
