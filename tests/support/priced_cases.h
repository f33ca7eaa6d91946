// Seeded set cover problems with costs, and their optima by plain enumeration.
#pragma once

#include "tests/support/cover_cases.h"

// A small problem whose costs are all 1, small, partly 0, nearly equal, or huge.
SetCover case_priced(Random *random);

// The least cost of a cover. There must be one.
Cost case_least_cost(const SetCover *cover);

Cost case_cost_of(const SetCover *cover, const IntVec *solution);
