// How the pipeline solves timed reachability. The native search is exact and far faster than any
// model, so it is all that `auto` needs. It gives no start to a library: that would hand over the
// optimum.
#include "backends/reach/phases.h"
#include "backends/reach/sweep.h"
#include "driver/optima.h"
#include "driver/reach/horizons.h"
#include "encoders/reach/encodings.h"
#include "encoders/reach/window.h"

// The native search is quickest under a bound that is near the optimum, so the slack above the bare
// distance grows. Most routes are found before it passes that distance.
enum { FIRST_SLACK = 512, SLACK_GROWTH = 4 };

static void search_within(const Task *task, Cost bound) {
  const Reach *reach = &task->problem->reach;
  IntVec route;
  Cost lower;
  if (reach_search(reach, bound, task->deadline, &route, &lower)) {
    incumbent_offer(task->incumbent, &route, "native");
  }
  if (!task->problem->is_rolled && lower == COST_INFINITE) {
    lower = cost_plus(bound, 1); // as every solver says of a table
  }
  incumbent_raise_bound(task->incumbent, lower > task->problem->limit ? COST_INFINITE : lower,
                        "native");
  vec_free(&route);
}

static void refute_by_phases(const Task *task) {
  ReachPhases phases = {0};
  if (!task_should_stop(task) && reach_phases_refute(&task->problem->reach, &phases)) {
    incumbent_raise_bound(task->incumbent, COST_INFINITE, "native");
  }
  reach_phases_free(&phases);
}

static bool solve_native(const Task *task, Error *error) {
  (void)error;
  const Reach *reach = &task->problem->reach;
  const Cost wanted = incumbent_cutoff(task->incumbent);
  const bool has_movers = reach->schedule.tracks.count > 0;
  const Cost distance = has_movers ? reach_bare_distance(reach) : 0;
  incumbent_raise_bound(task->incumbent, distance == REACH_FAR ? COST_INFINITE : distance,
                        "native");
  for (Cost slack = FIRST_SLACK; has_movers && distance + slack < wanted && !task_should_stop(task);
       slack *= SLACK_GROWTH) {
    search_within(task, distance + slack);
    if (slack >= distance) {
      refute_by_phases(task);
      break;
    }
  }
  if (!task_should_stop(task)) {
    search_within(task, wanted);
  }
  return true;
}

// A SAT solver that is asked for no optimum is deepened by its own search, as far as a table goes.
// No model has endless ticks, so no solver can say that a problem without a limit has no solution.
static bool solve_in_parts(const Task *task, TaskSolver *solve, Error *error) {
  const Plan *plan = task->plan;
  const bool optimises = plan->format != NULL ? plan->format->optimises : plan->model != MODEL_CNF;
  if (task->problem->is_rolled && incumbent_cutoff(task->incumbent) == COST_INFINITE) {
    refute_by_phases(task);
  }
  return optimises || task->problem->is_rolled ? reach_solve_by_horizons(task, solve, error)
                                               : solve(task, error);
}

static const Encoding *const encodings[] = {
    &reach_tiles_encoding, &reach_path_encoding, &reach_xy_encoding, &reach_flow_encoding, NULL,
};

const ProblemDriver reach_driver = {
    .type = &reach_type,
    .encodings = encodings,
    .presolve = reach_presolve,
    .count_optima = optima_count_routes,
    .solve_native = solve_native,
    .solve_auto = solve_native,
    .solve_in_parts = solve_in_parts,
    .parts_suit_external = true,
    .assist = solve_native,
};
