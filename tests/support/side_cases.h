// Set covers with side rules, and their optima by brute force.
#pragma once

#include "base/random.h"
#include "core/problem.h"

// At most 14 columns and 12 rows, with a random mix of the rules and of small and huge numbers.
SetCover side_case_small(Random *random);

// A square map of targets that weapons of one or two kinds cover from nearby, with a random mix of
// the rules.
SetCover side_case_map(Random *random, int32_t side);

// The objective of the columns among `items`, from the rules; infinite if they break one.
Cost side_case_objective(const SetCover *cover, const IntVec *items);

// Of a small case, among the choices that hold all of `taken` and none of `banned`, as bits.
Cost side_case_optimum(const SetCover *cover, uint32_t taken, uint32_t banned);
