// The clauses only ever rule out solutions that are no longer wanted, so one instance, with all
// that it has learnt, serves a whole search.
#include "driver/sat/session.h"

#include "driver/sat/counting.h"
#include "encoders/pb/surrogate.h"

static const SatLibrary *library_of(const Task *task) {
  return task->plan->backend->sat;
}

static void record_size(const SatSession *session) {
  const ClauseSink *sink = session->formula.sink;
  incumbent_model(session->task->incumbent,
                  (ModelSize){sink->variable_count, sink->clause_count, sink->literal_count});
}

static void record_work(const SatSession *session) {
  Incumbent *incumbent = session->task->incumbent;
  record_size(session);
  incumbent_stage(incumbent, "encode",
                  clock_seconds() - session->started - session->solving_seconds);
  incumbent_stage(incumbent, "solve", session->solving_seconds);
  sat_record(session->solver, incumbent);
}

typedef struct {
  Work work;
  const Task *task;
  bool whole;
  SatSessionSearch *search;
  bool returned; // and did not unwind
} SessionRun;

static bool encode_and_search(Work *work, Error *error) {
  SessionRun *run = CONTAINER_OF(work, SessionRun, work);
  const Task *task = run->task;
  const Settings *settings = &task->plan->settings;
  const Encoding *encoding = task->plan->encoding;
  SatSession session = {.task = task,
                        .deepens = encoding->deepen && !run->whole,
                        .ceiling = incumbent_cutoff(task->incumbent),
                        .started = clock_seconds()};
  session.solver = sat_new(&(SatOptions){.library = library_of(task),
                                         .deadline = task->deadline,
                                         .incumbent = task->incumbent,
                                         .memory_limit = settings->memory_limit,
                                         .seed = settings->seed});
  session.formula.sink = sat_sink(session.solver);
  bool succeeded = true;
  if (session.deepens) {
    const EncodeOptions options = {.bound = session.ceiling, .amo = task->plan->amo};
    session.bounder = encoding->deepen(task->problem, &options, &session.formula);
  } else {
    succeeded =
        counting_encode(task->problem, task->plan, session.ceiling, &session.formula, error);
  }
  session.separator = encoding->separator ? encoding->separator(task->problem) : NULL;

  succeeded = succeeded && run->search(&session, error);

  record_work(&session);
  if (session.separator) {
    session.separator->destroy(session.separator);
  }
  if (session.bounder) {
    session.bounder->destroy(session.bounder);
  }
  vec_free(&session.true_items);
  formula_free(&session.formula);
  sat_free(session.solver);
  run->returned = true;
  return succeeded;
}

// In a scope of its own, so that other methods can go on if it runs out of memory.
bool session_run(const Task *task, bool whole, SatSessionSearch *search, Error *error) {
  SessionRun run = {{encode_and_search}, task, whole, search, false};
  if (task_should_stop(task) || memory_run_apart(&run.work, error)) {
    return true;
  }
  if (!run.returned) {
    error_set(error, ERROR_MEMORY, "%s ran out of memory", library_of(task)->title);
  }
  if (!run.returned && library_of(task)->counts_memory) {
    error_set(error, ERROR_MEMORY, "%s ran out of memory: the limit is %" PRId64 " MB",
              library_of(task)->title, task->plan->settings.memory_limit >> 20);
  }
  return false;
}

void session_refute(SatSession *session, Cost bound) {
  const Cost refuted = MIN(bound, session->ceiling);
  incumbent_raise_bound(session->task->incumbent, cost_plus(refuted, 1),
                        library_of(session->task)->name);
}

void session_follow_best(SatSession *session) {
  Solution best = {0};
  if (!incumbent_best(session->task->incumbent, &best)) {
    for (int32_t i = 0; i < session->formula.costs.count; i++) {
      if (formula_weight(&session->formula, i) > 0) {
        sat_prefer(session->solver, -session->formula.costs.at[i]);
      }
    }
    return;
  }
  const Problem *problem = session->task->problem;
  bool *chosen = vec_to_marks(&best.items, problem->type->item_count(problem));
  const IntVec *items = &session->formula.items;
  for (Literal variable = 1; variable <= items->count; variable++) {
    if (items->at[variable - 1] != NO_ITEM) {
      sat_prefer(session->solver, chosen[items->at[variable - 1]] ? variable : -variable);
    }
  }
  memory_free(chosen);
  vec_free(&best.items);
}

// Whether the model broke a lazy constraint, which the solver then has.
static bool separate(SatSession *session) {
  if (!session->separator) {
    return false;
  }
  ClauseSink *sink = session->formula.sink;
  double *values = NEW(double, sink->variable_count);
  for (Literal variable = 1; variable <= sink->variable_count; variable++) {
    values[variable - 1] = sat_value(session->solver, variable);
  }
  const int64_t before = sink->clause_count;
  session->separator->separate(session->separator, values, sink);
  memory_free(values);
  return sink->clause_count > before || sink->stopped;
}

static bool publish_model(SatSession *session, Error *error) {
  const IntVec *items = &session->formula.items;
  session->true_items.count = 0;
  for (Literal variable = 1; variable <= items->count; variable++) {
    if (items->at[variable - 1] != NO_ITEM && sat_value(session->solver, variable)) {
      vec_push(&session->true_items, items->at[variable - 1]);
    }
  }
  IntVec solution = {0};
  const bool found = problem_interpret(session->task->problem, &session->true_items, &solution);
  if (found) {
    incumbent_offer(session->task->incumbent, &solution, library_of(session->task)->name);
  }
  vec_free(&solution);
  return found || FAIL(error, ERROR_FAILURE, "a model of the %s encoding holds no solution",
                       session->task->plan->encoding->name);
}

SatOutcome session_solve(SatSession *session, const Literal *assumptions, int32_t count,
                         Error *error) {
  record_size(session); // now, in case the result is printed before the solver returns
  const double started = clock_seconds();
  SatOutcome outcome = SAT_STOPPED;
  do {
    outcome = sat_solve(session->solver, assumptions, count, error);
  } while (outcome == SAT_SATISFIABLE && separate(session));
  session->solving_seconds += clock_seconds() - started;
  if (outcome == SAT_UNSATISFIABLE && sat_core(session->solver)->count == 0) {
    session_refute(session, COST_INFINITE);
  }
  return outcome == SAT_SATISFIABLE && !publish_model(session, error) ? SAT_FAILED : outcome;
}

SatOutcome session_probe(SatSession *session, const IntVec *assumptions, int64_t budget,
                         Error *error) {
  const double started = clock_seconds();
  const SatOutcome outcome =
      sat_solve_within(session->solver, assumptions->at, assumptions->count, budget, error);
  session->solving_seconds += clock_seconds() - started;
  return outcome;
}

SatOutcome session_fail_bound(const SatSession *session, Cost bound, Error *error) {
  error_set(error, ERROR_FAILURE, "a model of the %s encoding passes its bound of %" PRI_COST,
            session->task->plan->encoding->name, bound);
  return SAT_FAILED;
}

// Rules out for good the solutions that are no longer wanted.
static bool lower_ceiling(SatSession *session, Error *error) {
  const Task *task = session->task;
  const Cost wanted = incumbent_cutoff(task->incumbent);
  if (!session->bounder) {
    session->ceiling = wanted;
    if (counting_uses_regions(task->plan, &session->formula, wanted)) {
      incumbent_credit(task->incumbent, "native");
    }
    return counting_start(task->problem, task->plan, &session->formula, wanted, &session->bounder,
                          error);
  }
  if (wanted < session->ceiling) {
    session->ceiling = wanted;
    CLAUSE(session->formula.sink,
           wanted < 0 ? LITERAL_FALSE : session->bounder->at_most(session->bounder, wanted));
    surrogate_assert(&session->formula, wanted, task->plan->settings.memory_limit);
  }
  return true;
}

SatOutcome session_ask(SatSession *session, Cost bound, Error *error) {
  if (!session->deepens && !lower_ceiling(session, error)) {
    return SAT_FAILED;
  }
  Literal within = LITERAL_TRUE;
  if (session->deepens || (session->bounder && bound < session->ceiling)) {
    within = session->bounder->at_most(session->bounder, bound);
  } else {
    bound = session->ceiling;
  }
  const SatOutcome outcome = session_solve(session, &within, 1, error);
  if (outcome == SAT_UNSATISFIABLE) {
    session_refute(session, bound);
  }
  if (outcome == SAT_SATISFIABLE && session->task->incumbent->upper > bound) {
    return session_fail_bound(session, bound, error);
  }
  return outcome;
}
