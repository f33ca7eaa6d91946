// How the pipeline solves a set cover with side rules.
#include "backends/sides/repair.h"
#include "driver/cover/parts.h"
#include "driver/cover/portfolio.h"
#include "driver/optima.h"
#include "driver/pipeline.h"
#include "driver/sides/lazy_sites.h"
#include "encoders/cover/encoding.h"
#include "encoders/sides/presolve.h"

static bool first_solution(const Problem *problem, IntVec *items) {
  return side_repair(&problem->cover, &(IntVec){0}, items);
}

static bool complete(const Problem *problem, IntVec *items) {
  IntVec start = *items;
  const bool solves = side_repair(&problem->cover, &start, items);
  vec_free(&start);
  return solves;
}

static bool run_portfolio(const Task *task, Error *error) {
  if (task->plan->model != MODEL_NONE) {
    return cover_assist(task, error);
  }
  return (task->plan->backend == backend_at(0) ? cover_solve_auto : cover_solve_native)(task,
                                                                                        error);
}

// The methods count on rows that can be met, so those are sorted out even without presolve.
static bool solve_reduced(const Task *task, Error *error) {
  Presolved presolved;
  side_cover_reduce(&task->problem->cover, NULL,
                    task->plan->settings.presolve ? REDUCE_FULLY : REDUCE_BY_INFERENCE,
                    task->deadline, &presolved);
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, task->incumbent, &presolved);
  incumbent_raise_bound(&incumbent, presolved.lower_bound, "native");
  Plan plan = *task->plan;
  plan.driver = driver_for(presolved.kernel.type);
  const Task kernel = {&presolved.kernel, &plan, &incumbent, task->deadline};
  const bool is_plain = presolved.kernel.type == &set_cover_type && plan.model == MODEL_NONE;
  const bool succeeded =
      task_should_stop(&kernel) || (is_plain ? pipeline_run : run_portfolio)(&kernel, error);
  incumbent_free(&incumbent);
  presolved_free(&presolved);
  return succeeded;
}

// With demands the sweep must remember each chosen column anyway, and sites are often broken.
static bool solve(const Task *task, Error *error) {
  const SideRules *sides = &task->problem->cover.sides;
  return sides->kinds && !sides->demands ? solve_with_lazy_sites(task, solve_reduced, error)
                                         : solve_reduced(task, error);
}

const ProblemDriver side_cover_driver = {
    .type = &side_cover_type,
    .encodings = (const Encoding *const[]){&cover_direct_encoding, NULL},
    .presolve = side_cover_presolve,
    .first_solution = first_solution,
    .complete = complete,
    .start = cover_start,
    .solve_native = solve,
    .solve_auto = solve,
    .solve_in_parts = cover_solve_in_parts,
    .count_optima = optima_count_covers,
    .assist = solve,
};
