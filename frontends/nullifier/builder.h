// Collects the cells and rows that a notation's reader finds, and makes a rectangle of them.
#pragma once

#include "base/vec.h"
#include "frontends/nullifier/symbols.h"

typedef struct {
  const Source *source;
  const GridRules *rules;
  Error *error;
  Symbols symbols;
  MapNotation notation;
  bool pads; // short rows are filled up, in place of being an error

  uint8_t *cells; // row after row, without padding
  size_t size, capacity, row_begin;
  IntVec row_sizes;
  int32_t width;
  const char *widest_row;
  bool saw_empty_symbol, saw_blank;
} Builder;

// Each adds cells to the row in hand: one a character, or one for a field between separators.
bool builder_add_characters(Builder *builder, Span text);
bool builder_add_field(Builder *builder, Span field);

// `at` is where the row began.
bool builder_end_row(Builder *builder, const char *at);

void builder_warn(const Builder *builder, const char *at, const char *text);
void builder_finish(Builder *builder, Grid *grid);
void builder_free(Builder *builder);

// The text inside a pair of quotes, or the text itself.
Span span_unquoted(Span text);
