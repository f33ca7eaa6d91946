// Hands a component to GLPK or PicoSAT, less the columns that duals rule out.
#pragma once

#include "driver/task.h"

// Leaves out each column that no cover smaller than `known` can hold, by its reduced cost under
// `duals`, and presolves the rest. The optimum is kept. Release with presolved_free().
Presolved cover_fix_by_duals(const SetCover *cover, const int32_t *duals, const IntVec *known,
                             const Deadline *deadline);

// Runs the library for the plan's kind of model on what the task's best cover and the duals leave.
bool prove_with_library(const Task *task, const int32_t *duals, Error *error);
