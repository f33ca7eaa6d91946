// The set cover method's own searches, as struct Method describes them.
#pragma once

#include "driver/cover/scheduler.h"

// Publishes a good cover and no bound, after work in proportion to the problem's size.
void cover_start(const Task *task);

// Work is roughly in nanoseconds, but the same on every run.
typedef struct {
  MethodChoice methods;
  double opening_work; // for the exact methods alone, before the first turn
  double turn_work;
  int64_t turns;
} CoverSchedule;

// Proves what can be proven, and otherwise improves both cover and bound, until the task should
// stop or the turns run out. A large problem gets more work than the schedule says.
bool cover_solve_by_schedule(const Task *task, CoverSchedule schedule, Error *error);

// The same with no last turn, and so complete.
bool cover_solve_native(const Task *task, Error *error);

// The same, with the methods that use a library.
bool cover_solve_auto(const Task *task, Error *error);

// The opening and the first turns of cover_solve_native.
bool cover_assist(const Task *task, Error *error);
