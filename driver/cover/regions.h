// Valid inequalities from regions of bounded size: the columns that meet some rows must cost at
// least as much as those rows need. Work counts limit the searches, so the same problem
// gives the same bounds unless the deadline, which may be NULL, passes.
#pragma once

#include "core/cnf.h"
#include "core/problem.h"
#include "core/program.h"

#define REGION_MAX_ROWS 600

// The optimum of a region with no empty row, or a lower bound if that takes too long.
// `best`, unless NULL, receives the best cover that was found, or none.
Cost cover_region_bound(const SetCover *cover, const Deadline *deadline, IntVec *best);

// As ProblemDriver.region_oracle, for a formula whose costs are the columns, in order, each with
// weight 1. The problem and the deadline must outlive the oracle.
RegionOracle *cover_region_oracle(const Problem *problem, const Deadline *deadline);

// As ProblemDriver.add_region_rows, for a program whose first columns are the problem's, in order.
void cover_add_region_rows(const Problem *problem, const Deadline *deadline, Program *program);
