// Sites make presolve and the sweep much weaker, though few answers would break them. So they are
// left out at first, and added where an answer does.
#pragma once

#include "driver/task.h"

// `solve` gets problems in which only some sites hold. Their bounds are the task's, and their
// solutions are repaired for it.
bool solve_with_lazy_sites(const Task *task, TaskSolver *solve, Error *error);
