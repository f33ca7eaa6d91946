// The two layouts of OR-Library's set cover files. Both start with the numbers of rows and of
// columns, which are the elements and the sets, and line ends mean nothing.
#pragma once

#include "base/decimal.h"
#include "base/source.h"
#include "base/vec.h"

#include <stdio.h>

typedef enum {
  LAYOUT_ROWS,    // every column's cost; then for each row, how many columns it has, and those
  LAYOUT_COLUMNS, // for each column, its cost, how many rows it has, and those
} CoverLayout;

// A file as it was written, but counted from 0.
typedef struct {
  CoverLayout layout;
  int32_t row_count, column_count;
  Decimal *costs; // by column
  size_t cost_capacity;
  Lists lists;         // by row or by column
  const char *reached; // after a failure, where in the source
} CoverFile;

// Release the file even if this fails.
bool cover_file_read(CoverFile *file, CoverLayout layout, const Source *source, Error *error);
void cover_file_write(const CoverFile *file, FILE *out);
void cover_file_free(CoverFile *file);

// The columns of each row, rising.
Lists cover_file_rows(const CoverFile *file);
