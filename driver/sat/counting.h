// Puts a counter over a formula's costs, as the plan asks and memory allows.
#pragma once

#include "driver/plan.h"

// The whole formula of the plan's encoding, with no counter over its costs yet. Fails if one of its
// own sums cannot be encoded as the plan asks.
bool counting_encode(const Problem *problem, const Plan *plan, Cost bound, Formula *formula,
                     Error *error);

// The costs, with the region oracle if the plan allows one.
CardInput counting_input(const Problem *problem, const Plan *plan, const Formula *formula);
void counting_input_free(CardInput *input);

// The plan's counter, or else the best one, if it fits beside the formula; else NULL.
const Card *counting_card(const Plan *plan, const Formula *formula, Cost bound);

// Whether that counter holds bounds that native methods prove.
bool counting_uses_regions(const Plan *plan, const Formula *formula, Cost bound);

// Asserts that the objective is at most `bound`, as sum_at_most() does. An infinite bound leaves
// `counter` alone.
bool counting_start(const Problem *problem, const Plan *plan, Formula *formula, Cost bound,
                    Bounder **counter, Error *error);
