// Where a sweep keeps what it must remember. Rows, cuts and sites each have a pool of slots, and
// hold one from the step at which a choice first touches them to the step of their last row.
#pragma once

#include "backends/sides/multipliers.h"

#define NO_SLOT (-1)

typedef struct {
  int32_t *first, *last; // steps; `first` is above `last` for what needs no slot
  int32_t *slot;
  int32_t words; // that hold a bit for each slot
} SlotPool;

typedef struct {
  int32_t *order;             // by step: its row
  int32_t *site_of;           // by column: the first of its site
  SlotPool rows, cuts, sites; // sites by their first columns
  int32_t *untouched;         // by step: no row from this step on has had a slot
  int32_t count_bits; // enough for the hits of a row that is still short; a power of 2, or 0
} SweepPlan;

// `rows` is as in a SweepPass. Columns whose reduced cost is above `slack` are never chosen.
SweepPlan sweep_plan_new(const SetCover *cover, const int32_t *rows, const Multipliers *multipliers,
                         int64_t slack);
void sweep_plan_free(SweepPlan *plan);
