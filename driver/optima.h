// Finds the other optima of a problem that has been solved.
#pragma once

#include "driver/task.h"

// The task's incumbent must be optimal, and the request in `optima` filled in. Running out of time
// is no error. Presolve plays no part, as it keeps only some optima.
bool optima_find(const Task *task, Optima *optima, Error *error);

// For ProblemDriver.count_optima.
OptimaCounter optima_count_covers, optima_count_program, optima_count_routes;
