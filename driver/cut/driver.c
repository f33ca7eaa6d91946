// How the pipeline solves a graph cut.
#include "driver/task.h"

#include "backends/count/count.h"
#include "backends/cut/preflow.h"
#include "backends/cut/sweep.h"
#include "encoders/cut/encodings.h"
#include "encoders/cut/presolve.h"

// A kernel has a few edges as a rule. Past this many, a library is far slower than the sweep.
enum { MOST_EDGES_FOR_A_LIBRARY = 256 };

static bool first_solution(const Problem *problem, IntVec *items) {
  const bool feasible = graph_cut_is_feasible(&problem->cut);
  *items = feasible ? graph_cut_lightest_star(&problem->cut) : (IntVec){0};
  return feasible;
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

static bool solve_by_flow(const Task *task, Error *error) {
  (void)error;
  if (!graph_cut_is_feasible(&task->problem->cut)) {
    incumbent_raise_bound(task->incumbent, COST_INFINITE, "native");
    return true;
  }
  Preflow flow = preflow_new(&task->problem->cut);
  if (preflow_maximise(&flow, incumbent_cutoff(task->incumbent), task->deadline)) {
    incumbent_offer(task->incumbent, &flow.cut, "native");
  }
  incumbent_raise_bound(task->incumbent, flow.value, "native");
  preflow_free(&flow);
  return true;
}

// A flow above the bound is the whole proof.
static void log_flow(const Problem *problem, const PresolveOptions *options) {
  const GraphCut *graph = &problem->cut;
  if (!graph_cut_is_feasible(graph)) {
    return;
  }
  Preflow flow = preflow_new(graph);
  preflow_maximise(&flow, options->bound, options->deadline);
  for (int32_t edge = 0; flow.value > options->bound && edge < graph->edge_count; edge++) {
    const Cost amount = preflow_along(&flow, graph->edges[edge]);
    if (amount != 0) {
      fprintf(options->log, "flow %d %" PRI_COST "\n", edge, amount);
    }
  }
  preflow_free(&flow);
}

static const Encoding *const encodings[] = {&cut_sides_encoding, &cut_paths_encoding, NULL};

const ProblemDriver cut_driver = {
    .type = &graph_cut_type,
    .encodings = encodings,
    .presolve = cut_presolve,
    .first_solution = first_solution,
    .solve_native = solve_native,
    .solve_auto = solve_auto,
    .assist = solve_native,
};

const ProblemDriver vertex_cut_driver = {
    .type = &vertex_cut_type,
    .encodings = encodings,
    .log_reductions = log_flow,
    .first_solution = first_solution,
    .solve_native = solve_by_flow,
    .solve_auto = solve_by_flow,
    .count_optima = count_vertex_cuts,
    .assist = solve_by_flow,
};
