// Seeded set cover problems with costs, and their optima by plain enumeration.
#pragma once

#include "backends/cover/duals.h"
#include "tests/support/cover_cases.h"

// Leaves the problem without costs, or gives it some that are small, partly 0, equal, nearly equal,
// multiples of one number, huge, or of any size.
void case_add_costs(Random *random, SetCover *cover);

// A small problem with such costs.
SetCover case_priced(Random *random);

// The relaxation's, after so many iterations.
Duals case_duals(const SetCover *cover, int32_t iterations);

// The least cost of a cover. There must be one.
Cost case_least_cost(const SetCover *cover);

Cost case_cost_of(const SetCover *cover, const IntVec *solution);
