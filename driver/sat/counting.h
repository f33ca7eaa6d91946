// Puts a counter over a formula's costs, as the plan asks and memory allows.
#pragma once

#include "driver/plan.h"

// The costs, with the region oracle if the plan allows one.
CardInput counting_input(const Problem *problem, const Plan *plan, const Formula *formula);
void counting_input_free(CardInput *input);

// Whether the plan's counter, or else the best one, fits beside the formula.
bool counting_fits(const Plan *plan, const Formula *formula, Cost bound);

// Whether that counter holds bounds that native methods prove.
bool counting_uses_regions(const Plan *plan, const Formula *formula, Cost bound);

// Asserts that at most `bound` costs are true, and sets `counter` as card_counter() does. Fails
// with ERROR_MEMORY, having added nothing, if the clauses would pass the memory limit.
bool counting_start(const Problem *problem, const Plan *plan, const Formula *formula, Cost bound,
                    Bounder **counter, Error *error);
