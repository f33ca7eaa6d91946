// Has a library solve each independent part of a set cover problem on its own.
#pragma once

#include "driver/task.h"

// As ProblemDriver.solve_in_parts. Each part starts from its share of the incumbent's best
// solution, and the sums of the parts' solutions and bounds go to the incumbent.
bool cover_solve_in_parts(const Task *task, TaskSolver *solve, Error *error);
