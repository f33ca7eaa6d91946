// The engine's one entry: it presolves a problem and hands the kernel to the plan's backend, which
// solves it, counts its model or writes it.
#pragma once

#include "driver/task.h"

// What the plan asks of the problem. Refuses a question that does not apply, with ERROR_INPUT.
bool pipeline_goal(const Problem *problem, const Plan *plan, Goal *goal, Error *error);

// Runs on the caller's thread, and publishes to the task's incumbent. However it ends, it has
// joined its threads and freed its memory by then.
bool pipeline_run(const Task *task, Error *error);
