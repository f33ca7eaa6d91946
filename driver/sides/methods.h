// The methods for a set cover with side rules. They run under the cover portfolio's scheduler, from
// a table of their own, so no plain method ever meets side rules.
#pragma once

#include "driver/cover/method.h"

extern const CoverMethod sweep_method, splitting_method;

// NULL past the table's end.
const CoverMethod *side_method_at(size_t index);

// Publishes the solution that chooses these columns.
void offer_columns(const Task *task, const IntVec *columns);
