// How the pipeline solves a graph cut.
#include "driver/task.h"

#include "backends/cut/sweep.h"
#include "encoders/cut/encodings.h"
#include "encoders/cut/presolve.h"

// A kernel has a few edges as a rule. Past this many, a library is far slower than the sweep.
enum { MOST_EDGES_FOR_A_LIBRARY = 256 };

static bool first_solution(const Problem *problem, IntVec *edges) {
  *edges = graph_cut_lightest_star(&problem->cut);
  return true;
}

static bool solve_native(const Task *task, Error *error) {
  (void)error;
  cut_sweep(&task->problem->cut, task->incumbent, task->deadline);
  return true;
}

static bool solve_auto(const Task *task, Error *error) {
  if (task->problem->cut.edge_count > MOST_EDGES_FOR_A_LIBRARY) {
    return solve_native(task, error);
  }
  const Plan plan = plan_with_model(task->plan, MODEL_CNF);
  Task with_library = *task;
  with_library.plan = &plan;
  return solve_with_sat(&with_library, error);
}

const ProblemDriver cut_driver = {
    .type = &graph_cut_type,
    .encodings = (const Encoding *const[]){&cut_sides_encoding, &cut_paths_encoding, NULL},
    .presolve = cut_presolve,
    .first_solution = first_solution,
    .solve_native = solve_native,
    .solve_auto = solve_auto,
    .assist = solve_native,
};
