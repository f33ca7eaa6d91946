// Set cover: choose the cheapest columns so that every row has one of its own chosen.
// An item is a column.
#pragma once

#include "base/vec.h"
#include "core/cost.h"
#include "core/name.h"

typedef struct {
  int32_t row_count, column_count;
  Lists columns_of_row, rows_of_column; // each list rising, without repeats
  Cost *costs;                          // by column, none negative; NULL where each costs 1
  Point *row_at, *column_at;            // both NULL without a geometry
  int32_t *row_number;                  // for names without a geometry; NULL counts from 1
  const char *row_prefix, *column_prefix;
} SetCover;

static inline Cost set_cover_cost(const SetCover *cover, int32_t column) {
  return cover->costs ? cover->costs[column] : 1;
}

// Derives row_count and rows_of_column from columns_of_row and column_count.
void set_cover_index(SetCover *cover);
Name set_cover_row_name(const SetCover *cover, int32_t row);
void set_cover_free(SetCover *cover);
