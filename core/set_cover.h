// Set cover: choose the fewest columns so that every row has one of its own chosen.
// An item is a column.
#pragma once

#include "base/vec.h"
#include "core/name.h"

typedef struct {
  int32_t row_count, column_count;
  Lists columns_of_row, rows_of_column; // each list rising, without repeats
  Point *row_at, *column_at;            // both NULL without a geometry
  int32_t *row_number;                  // for names without a geometry; NULL counts from 1
  const char *row_prefix, *column_prefix;
} SetCover;

// Derives row_count and rows_of_column from columns_of_row and column_count.
void set_cover_index(SetCover *cover);
Name set_cover_row_name(const SetCover *cover, int32_t row);
void set_cover_free(SetCover *cover);
