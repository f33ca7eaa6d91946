// The frontier as it moves: which rows hold its slots, and each column as a mask of them.
#pragma once

#include "backends/cover/frontier_mask.h"
#include "core/set_cover.h"

typedef struct {
  const SetCover *cover;
  Mask used;
  int32_t row_in[MASK_SLOTS];
  uint8_t *slot_of;  // by row: its slot plus one, or 0 before it has had one
  bool *is_seated;   // by column: all its rows have had a slot
  Mask *column_mask; // by column
} Slots;

// A column, as far as the frontier is concerned.
typedef struct {
  Mask mask;
  Cost cost;
  int64_t reduced_cost; // for the search to set
  int32_t column;
} Choice;

typedef struct {
  Choice *at;
  int32_t count;
  size_t capacity;
} ColumnChoices;

Slots slots_new(const SetCover *cover);
void slots_free(Slots *slots);

// Gives slots to a row and to all that share a column with it, and returns the newly filled ones
// in `filled`. False if there are too few.
bool slots_open(Slots *slots, int32_t row, Mask *filled);

// Frees the slot of a row that is done.
void slots_close(Slots *slots, int32_t row);

static inline int32_t slots_find(const Slots *slots, int32_t row) {
  return slots->slot_of[row] - 1;
}

// Appends the columns of a slot's row, but none whose mask is within that of another that
// costs no more.
void slots_list_choices(const Slots *slots, int32_t slot, ColumnChoices *choices);
