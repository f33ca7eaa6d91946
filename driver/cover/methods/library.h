// Hands a component to a library, less the columns that duals rule out.
#pragma once

#include "backends/cover/duals.h"
#include "driver/task.h"

// Leaves out each column that no cover cheaper than `known` can hold, by its reduced cost under
// `duals`, and presolves the rest. The optimum is kept. Release with presolved_free().
Presolved cover_fix_by_duals(const SetCover *cover, const Duals *duals, const IntVec *known,
                             const Deadline *deadline);

// Runs the plan's backend on what the task's best cover and the duals leave.
bool prove_with_library(const Task *task, const Duals *duals, Error *error);
