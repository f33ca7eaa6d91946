// The clauses only ever rule out solutions that are no longer wanted, so one instance, with all
// that it has learnt, serves a whole search.
#include "driver/sat/prover.h"

#include "driver/sat/counting.h"

static const char method_name[] = "picosat";

static void record_statistics_of(const Prover *prover) {
  Record *record = prover->task->record;
  const ClauseSink *sink = prover->formula.sink;
  const SatCounters counters = sat_counters(prover->solver);
  record_model(record, (ModelSize){sink->variable_count, sink->clause_count, sink->literal_count});
  record_stage(record, "encode", clock_seconds() - prover->started - prover->solving_seconds);
  record_stage(record, "solve", prover->solving_seconds);
  record_counter(record, "sat_calls", counters.calls);
  record_counter(record, "decisions", counters.decisions);
  record_counter(record, "propagations", counters.propagations);
}

bool prover_run(const Task *task, bool whole, ProverSearch *search, Error *error) {
  if (task_should_stop(task)) {
    return true;
  }
  const Settings *settings = &task->plan->settings;
  const Encoding *encoding = task->plan->encoding;
  Prover prover = {.task = task,
                   .deepens = encoding->deepen && !whole,
                   .ceiling = record_wanted(task->record),
                   .started = clock_seconds()};
  prover.solver = sat_new(&(SatOptions){.deadline = task->deadline,
                                        .record = task->record,
                                        .memory_limit = settings->memory_limit,
                                        .seed = settings->seed});
  prover.formula.sink = sat_sink(prover.solver);
  const EncodeOptions options = {prover.ceiling, task->plan->amo};
  if (prover.deepens) {
    prover.bounder = encoding->deepen(task->problem, &options, &prover.formula);
  } else {
    encoding->to_cnf(task->problem, &options, &prover.formula);
  }
  prover.separator = encoding->separator ? encoding->separator(task->problem) : NULL;

  const bool succeeded = search(&prover, error);

  record_statistics_of(&prover);
  if (prover.separator) {
    prover.separator->destroy(prover.separator);
  }
  if (prover.bounder) {
    prover.bounder->destroy(prover.bounder);
  }
  vec_free(&prover.true_items);
  formula_free(&prover.formula);
  sat_free(prover.solver);
  return succeeded;
}

void prover_refute(Prover *prover, int32_t bound) {
  const int32_t refuted = MIN(bound, prover->ceiling);
  record_bound(prover->task->record, refuted == UNBOUNDED ? UNBOUNDED : refuted + 1, method_name);
}

void prover_follow_best(Prover *prover) {
  Solution best = {0};
  if (!record_best(prover->task->record, &best)) {
    return;
  }
  const Problem *problem = prover->task->problem;
  bool *chosen = NEW(bool, problem->type->item_count(problem));
  for (int32_t i = 0; i < best.count; i++) {
    chosen[best.at[i]] = true;
  }
  const IntVec *items = &prover->formula.items;
  for (Literal variable = 1; variable <= items->count; variable++) {
    if (items->at[variable - 1] != NO_ITEM) {
      sat_prefer(prover->solver, chosen[items->at[variable - 1]] ? variable : -variable);
    }
  }
  free(chosen);
  vec_free(&best);
}

// Whether the model broke a lazy constraint, which the solver then has.
static bool separate(Prover *prover) {
  if (!prover->separator) {
    return false;
  }
  ClauseSink *sink = prover->formula.sink;
  double *values = NEW(double, sink->variable_count);
  for (Literal variable = 1; variable <= sink->variable_count; variable++) {
    values[variable - 1] = sat_value(prover->solver, variable);
  }
  const int64_t before = sink->clause_count;
  prover->separator->separate(prover->separator, values, sink);
  free(values);
  return sink->clause_count > before || sink->stopped;
}

static bool publish_model(Prover *prover, Error *error) {
  const IntVec *items = &prover->formula.items;
  prover->true_items.count = 0;
  for (Literal variable = 1; variable <= items->count; variable++) {
    if (items->at[variable - 1] != NO_ITEM && sat_value(prover->solver, variable)) {
      vec_push(&prover->true_items, items->at[variable - 1]);
    }
  }
  Solution solution = {0};
  const bool found = problem_interpret(prover->task->problem, &prover->true_items, &solution);
  if (found) {
    record_solution(prover->task->record, &solution, method_name);
  }
  vec_free(&solution);
  return found || FAIL(error, ERROR_FAILURE, "a model of the %s encoding holds no solution",
                       prover->task->plan->encoding->name);
}

SatOutcome prover_solve(Prover *prover, const Literal *assumptions, int32_t count, Error *error) {
  const ClauseSink *sink = prover->formula.sink;
  // Before the call, so that a solver that is abandoned at the deadline has left its model's size.
  record_model(prover->task->record,
               (ModelSize){sink->variable_count, sink->clause_count, sink->literal_count});
  const double started = clock_seconds();
  SatOutcome outcome = SAT_STOPPED;
  do {
    outcome = sat_solve(prover->solver, assumptions, count, error);
  } while (outcome == SAT_SATISFIABLE && separate(prover));
  prover->solving_seconds += clock_seconds() - started;
  if (outcome == SAT_UNSATISFIABLE && sat_core(prover->solver)->count == 0) {
    prover_refute(prover, UNBOUNDED);
  }
  return outcome == SAT_SATISFIABLE && !publish_model(prover, error) ? SAT_FAILED : outcome;
}

SatOutcome prover_probe(Prover *prover, const IntVec *assumptions, int64_t budget, Error *error) {
  const double started = clock_seconds();
  const SatOutcome outcome =
      sat_solve_within(prover->solver, assumptions->at, assumptions->count, budget, error);
  prover->solving_seconds += clock_seconds() - started;
  return outcome;
}

SatOutcome prover_fail_bound(const Prover *prover, int32_t bound, Error *error) {
  error_set(error, ERROR_FAILURE, "a model of the %s encoding passes its bound of %d",
            prover->task->plan->encoding->name, bound);
  return SAT_FAILED;
}

// Rules out for good the solutions that are no longer wanted.
static bool lower_ceiling(Prover *prover, Error *error) {
  const Task *task = prover->task;
  const int32_t wanted = record_wanted(task->record);
  if (!prover->bounder) {
    prover->ceiling = wanted;
    return counting_start(task->problem, task->plan, &prover->formula, wanted, &prover->bounder,
                          error);
  }
  if (wanted < prover->ceiling) {
    prover->ceiling = wanted;
    CLAUSE(prover->formula.sink,
           wanted < 0 ? LITERAL_FALSE : prover->bounder->at_most(prover->bounder, wanted));
  }
  return true;
}

SatOutcome prover_ask(Prover *prover, int32_t bound, Error *error) {
  if (!prover->deepens && !lower_ceiling(prover, error)) {
    return SAT_FAILED;
  }
  Literal within = LITERAL_TRUE;
  if (prover->deepens || (prover->bounder && bound < prover->ceiling)) {
    within = prover->bounder->at_most(prover->bounder, bound);
  } else {
    bound = prover->ceiling;
  }
  const SatOutcome outcome = prover_solve(prover, &within, 1, error);
  if (outcome == SAT_UNSATISFIABLE) {
    prover_refute(prover, bound);
  }
  if (outcome == SAT_SATISFIABLE && prover->task->record->upper > bound) {
    return prover_fail_bound(prover, bound, error);
  }
  return outcome;
}
