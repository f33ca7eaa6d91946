// A model's size grows with its limit, and most routes are barely longer than the bare distance.
// So the first limit is that distance and the slack doubles. Each limit is refuted or met by the
// solver itself; a model within a limit still minimises, so its first solution is optimal.
#include "driver/reach/horizons.h"

static bool solve_within(const Task *task, Cost limit, TaskSolver *solve, Error *error) {
  const Presolved identity = {.kernel = *task->problem};
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, task->incumbent, &identity);
  incumbent.goal.limit = limit;
  const Task shorter = {task->problem, task->plan, &incumbent, task->deadline};
  const bool solved = solve(&shorter, error);
  incumbent_free(&incumbent);
  return solved;
}

bool reach_solve_by_horizons(const Task *task, TaskSolver *solve, Error *error) {
  const Reach *reach = &task->problem->reach;
  int32_t *to_goal = reach_distances_to_goal(reach);
  const int32_t distance = to_goal[reach->start];
  memory_free(to_goal);
  for (int32_t slack = 0; distance + slack < MIN(incumbent_cutoff(task->incumbent), reach->horizon);
       slack = MAX(2, 2 * slack)) {
    if (!solve_within(task, distance + slack, solve, error)) {
      return false;
    }
    if (task_should_stop(task)) {
      return true;
    }
  }
  return solve(task, error);
}
