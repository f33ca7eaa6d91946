// A dynamic program goes first, where the problem has one. What that leaves open goes to a SAT
// solver, which is asked for solutions at the optimum, and barred from each that it has given.
#include "driver/optima.h"

#include "backends/count/count.h"
#include "driver/model.h"

bool optima_count_covers(const Problem *problem, Optima *optima, Error *error) {
  Program program = set_cover_program(&problem->cover);
  const bool succeeded = count_program(&program, optima, error);
  program_free(&program);
  return succeeded;
}

bool optima_count_program(const Problem *problem, Optima *optima, Error *error) {
  return count_program(&problem->program, optima, error);
}

bool optima_count_routes(const Problem *problem, Optima *optima, Error *error) {
  (void)error;
  count_routes(&problem->reach, optima);
  return true;
}

// Another optimum lacks one of these items, or adds one that is free.
static void block(const Problem *problem, const Formula *formula, SatSolver *solver,
                  const IntVec *items) {
  bool *is_chosen = vec_to_marks(items, problem->type->item_count(problem));
  IntVec clause = {0};
  for (Literal variable = 1; variable <= formula->items.count; variable++) {
    int32_t item = formula->items.at[variable - 1];
    if (item != NO_ITEM) {
      sat_prefer(solver, is_chosen[item] ? variable : -variable); // optima often lie close
      if (is_chosen[item] || problem_cost(problem, &(IntVec){&item, 1, 1}) == 0) {
        vec_push(&clause, is_chosen[item] ? -variable : variable);
      }
    }
  }
  sink_clause(formula->sink, clause.at, clause.count);
  vec_free(&clause);
  memory_free(is_chosen);
}

static bool enumerate(const Task *task, SatSolver *solver, const Formula *formula, Optima *optima,
                      Error *error) {
  IntVec items = vec_clone(&optima->known.items);
  SatOutcome outcome = SAT_SATISFIABLE;
  for (mp_limb_t found = 1; outcome == SAT_SATISFIABLE && !optima_are_settled(optima) &&
                            (optima->wants_count || !optima->is_full);
       found++) {
    block(task->problem, formula, solver, &items);
    outcome = sat_solve(solver, NULL, 0, error);
    if (outcome == SAT_UNSATISFIABLE) {
      optima_set_count(optima, natural_of(&found, 1));
    } else if (outcome == SAT_SATISFIABLE) {
      items.count = 0;
      for (Literal variable = 1; variable <= formula->items.count; variable++) {
        if (formula->items.at[variable - 1] != NO_ITEM && sat_value(solver, variable)) {
          vec_push(&items, formula->items.at[variable - 1]);
        }
      }
      optima_add(optima, &items);
    }
  }
  vec_free(&items);
  return outcome != SAT_FAILED;
}

static bool find_with_sat(const Task *task, Optima *optima, Error *error) {
  Plan plan = *task->plan;
  plan.driver = driver_for(task->problem->type);
  plan = plan_with_model(&plan, MODEL_CNF);
  plan.settings.presolve = false;
  plan.assist = ASSIST_BOUNDS;
  const SatLibrary *library =
      task->plan->backend->sat ? task->plan->backend->sat : plan.backend->sat;
  SatSolver *solver = sat_new(&(SatOptions){.library = library,
                                            .deadline = task->deadline,
                                            .memory_limit = optima->memory,
                                            .seed = plan.settings.seed});
  Formula formula = {.sink = sat_sink(solver)};
  incumbent_credit(task->incumbent, library->name);
  const bool succeeded =
      model_build_cnf(task->problem, &plan, optima->known.cost, &formula, error) &&
      enumerate(task, solver, &formula, optima, error);
  formula_free(&formula);
  sat_free(solver);
  return succeeded;
}

bool optima_find(const Task *task, Optima *optima, Error *error) {
  const Solution known = {task->incumbent->best, task->incumbent->upper};
  optima_start(optima, &known);
  OptimaCounter *count = driver_for(task->problem->type)->count_optima;
  if (count && !count(task->problem, optima, error)) {
    return false;
  }
  if (optima_are_settled(optima) || optima->count.size > 0 || deadline_passed(task->deadline) ||
      (optima->is_full && !optima->wants_count)) {
    return true;
  }
  optima_start(optima, &known);
  return find_with_sat(task, optima, error);
}
