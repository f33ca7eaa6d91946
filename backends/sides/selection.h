// Some chosen columns of a set cover with side rules, at most one a site, and what they leave to
// do.
#pragma once

#include "core/set_cover.h"

typedef struct {
  const SetCover *cover;
  bool *is_chosen; // by column
  bool *is_shut;   // by column: its site has a chosen one
  int32_t *need;   // by row: its demand less its hits
  Cost spent;
} Selection;

// Of each site, the first of its columns among `items`.
Selection selection_new(const SetCover *cover, const IntVec *items);
void selection_free(Selection *selection);

// Drops a chosen column, or chooses one that is not shut.
void selection_flip(Selection *selection, int32_t column);
