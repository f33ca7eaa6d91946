// Deepening for solvers that cannot extend a model.
#pragma once

#include "driver/task.h"

// Solves a timed reachability task with `solve`, under limits that grow until one holds a solution.
bool reach_solve_by_horizons(const Task *task, TaskSolver *solve, Error *error);
