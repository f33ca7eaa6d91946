// How the pipeline solves timed reachability. The native search is exact and takes microseconds, so
// it is all that `auto` needs. It gives no start to a library: that would hand over the optimum.
#include "backends/reach/sweep.h"
#include "driver/optima.h"
#include "driver/reach/horizons.h"
#include "encoders/reach/encodings.h"
#include "encoders/reach/window.h"

static bool solve_native(const Task *task, Error *error) {
  (void)error;
  const Reach *reach = &task->problem->reach;
  const Cost wanted = incumbent_cutoff(task->incumbent);
  IntVec route;
  if (reach_sweep(reach, wanted, &route)) {
    incumbent_offer(task->incumbent, &route, "native");
    incumbent_raise_bound(task->incumbent, route.count, "native");
  } else {
    incumbent_raise_bound(task->incumbent, wanted < reach->horizon ? wanted + 1 : COST_INFINITE,
                          "native");
  }
  vec_free(&route);
  return true;
}

// A SAT solver that is asked for no optimum is deepened by its own search.
static bool solve_in_parts(const Task *task, TaskSolver *solve, Error *error) {
  const Plan *plan = task->plan;
  const bool optimises = plan->format != NULL ? plan->format->optimises : plan->model != MODEL_CNF;
  return optimises ? reach_solve_by_horizons(task, solve, error) : solve(task, error);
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
