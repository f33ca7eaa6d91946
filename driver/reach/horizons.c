// A model's size grows with its limit, and most routes are barely longer than the bare distance.
// So the first limit is that distance and the slack doubles. Each limit is refuted or met by the
// solver itself; a model within a limit still minimises, so its first solution is optimal.
#include "driver/reach/horizons.h"

static void pass_up_tiles(Incumbent *incumbent, const IntVec *states, const char *backend) {
  IntVec tiles = vec_clone(states);
  for (int32_t i = 0; i < tiles.count; i++) {
    tiles.at[i] %= reach_tile_count(&incumbent->problem->reach);
  }
  incumbent_offer(incumbent->parent, &tiles, backend);
  vec_free(&tiles);
}

static bool solve_within(const Task *task, Cost limit, TaskSolver *solve, Error *error) {
  const bool is_rolled = task->problem->is_rolled;
  Presolved same = {.kernel = is_rolled ? reach_problem_clone(task->problem) : *task->problem};
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, task->incumbent, &same);
  incumbent.goal.limit = limit;
  incumbent.pass_up = is_rolled ? pass_up_tiles : NULL;
  const bool solved =
      (problem_unroll(&same.kernel, limit, error) ||
       FAIL(error, ERROR_FAILURE, "%.200s; try --backend native", error->message)) &&
      solve(&(Task){&same.kernel, task->plan, &incumbent, task->deadline}, error);
  incumbent_free(&incumbent);
  if (is_rolled) {
    presolved_free(&same);
  }
  return solved;
}

bool reach_solve_by_horizons(const Task *task, TaskSolver *solve, Error *error) {
  const Problem *problem = task->problem;
  const Cost distance = reach_bare_distance(&problem->reach);
  for (Cost slack = 0; !task_should_stop(task); slack = MAX(2, 2 * slack)) {
    const Cost last = MIN(incumbent_cutoff(task->incumbent), problem->limit);
    if (distance + slack >= last) {
      return problem->is_rolled ? solve_within(task, last, solve, error) : solve(task, error);
    }
    if (!solve_within(task, distance + slack, solve, error)) {
      return false;
    }
    if (problem->is_rolled && task->incumbent->lower <= distance + slack) {
      break; // the solver has found a route or given up, and the limits have no end
    }
  }
  return true;
}
