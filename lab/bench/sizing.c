// A CNF goes to a sink that only counts, so a formula too large to hold can still be measured.
#include "lab/bench/sizing.h"

#include "driver/model.h"
#include "driver/pipeline.h"
#include "driver/solve.h"

bool plan_for_sizing(Plan *plan, const Settings *settings, const ProblemType *type, Error *error) {
  if (!plan_for_solving(plan, settings, type, error)) {
    return false;
  }
  if (plan->model == MODEL_NONE) {
    return FAIL(error, ERROR_INPUT, "--backend %s has no one model to count", plan->backend->name);
  }
  return !settings->search || FAIL(error, ERROR_INPUT, "--search does not change a model's size");
}

static bool count_program(const Task *task, Error *error) {
  (void)error;
  Program program = {0};
  model_build_program(task->problem, task->plan, task->incumbent->goal.limit, task->deadline,
                      &program);
  incumbent_model(task->incumbent,
                  (ModelSize){program.column_count, program.row_count, program.terms.items.count});
  program_free(&program);
  return true;
}

static bool count_cnf(const Task *task, Error *error) {
  ClauseSink counter = {.deadline = task->deadline};
  Formula formula = {.sink = &counter};
  // Nothing holds the clauses, so the memory limit matters only where it chooses the encoding.
  Plan plan = *task->plan;
  plan.settings.memory_limit = plan.card ? INT64_MAX : plan.settings.memory_limit;
  const bool counted =
      model_build_cnf(task->problem, &plan, task->incumbent->goal.limit, &formula, error);
  incumbent_model(task->incumbent,
                  (ModelSize){counter.variable_count, counter.clause_count, counter.literal_count});
  formula_free(&formula);
  return counted;
}

bool size_model(const Puzzle *puzzle, const Plan *plan, const Deadline *deadline, Result *result,
                Error *error) {
  const double start = clock_seconds();
  Problem problem;
  puzzle->frontend->lower(puzzle, &problem);
  Cost limit = MIN(problem.limit, settings_at_most(&plan->settings));
  if (problem.is_rolled && limit == COST_INFINITE) {
    Settings optimum = plan->settings;
    optimum.question = ASK_OPT;
    if (!solve_resolve_question(puzzle, &optimum, deadline, error)) {
      problem_free(&problem);
      return FAIL(
          error, error->kind,
          "no shortest route was found to bound the model by; give --at-most K or --horizon H");
    }
    limit = optimum.at_most;
  }
  if (plan->model == MODEL_CNF && limit == COST_INFINITE) {
    limit = driver_first_cost(&problem);
  }
  *result = (Result){.lower_bound = COST_INFINITE, .at_most = limit, .assist = plan->assist};
  Plan counting = *plan;
  counting.backend = &(Backend){.only_builds = true,
                                .solve = plan->encoder              ? solve_with_external
                                         : plan->model == MODEL_CNF ? count_cnf
                                                                    : count_program};
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = limit});
  const bool counted = problem_unroll(&problem, limit, error) &&
                       pipeline_run(&(Task){&problem, &counting, &incumbent, deadline}, error);
  result->statistics.model = incumbent.model;
  result->statistics.has_model = counted && !deadline_passed(deadline);
  result->seconds = clock_seconds() - start;
  incumbent_free(&incumbent);
  problem_free(&problem);
  return counted;
}
