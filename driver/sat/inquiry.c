// The clauses only ever rule out solutions that are no longer wanted, so one instance, with all
// that it has learnt, serves a whole search.
#include "driver/sat/inquiry.h"

#include "driver/sat/counting.h"

static const char method_name[] = "picosat";

static void record_size(const Inquiry *inquiry) {
  const ClauseSink *sink = inquiry->formula.sink;
  incumbent_model(inquiry->task->incumbent,
                  (ModelSize){sink->variable_count, sink->clause_count, sink->literal_count});
}

static void record_work(const Inquiry *inquiry) {
  Incumbent *incumbent = inquiry->task->incumbent;
  const SatCounters counters = sat_counters(inquiry->solver);
  record_size(inquiry);
  incumbent_stage(incumbent, "encode",
                  clock_seconds() - inquiry->started - inquiry->solving_seconds);
  incumbent_stage(incumbent, "solve", inquiry->solving_seconds);
  incumbent_counter(incumbent, "sat_calls", counters.calls);
  incumbent_counter(incumbent, "decisions", counters.decisions);
  incumbent_counter(incumbent, "propagations", counters.propagations);
}

bool inquiry_run(const Task *task, bool whole, InquirySearch *search, Error *error) {
  if (task_should_stop(task)) {
    return true;
  }
  const Settings *settings = &task->plan->settings;
  const Encoding *encoding = task->plan->encoding;
  Inquiry inquiry = {.task = task,
                     .deepens = encoding->deepen && !whole,
                     .ceiling = incumbent_cutoff(task->incumbent),
                     .started = clock_seconds()};
  inquiry.solver = sat_new(&(SatOptions){.deadline = task->deadline,
                                         .incumbent = task->incumbent,
                                         .memory_limit = settings->memory_limit,
                                         .seed = settings->seed});
  inquiry.formula.sink = sat_sink(inquiry.solver);
  const EncodeOptions options = {inquiry.ceiling, task->plan->amo};
  if (inquiry.deepens) {
    inquiry.bounder = encoding->deepen(task->problem, &options, &inquiry.formula);
  } else {
    encoding->to_cnf(task->problem, &options, &inquiry.formula);
  }
  inquiry.separator = encoding->separator ? encoding->separator(task->problem) : NULL;

  const bool succeeded = search(&inquiry, error);

  record_work(&inquiry);
  if (inquiry.separator) {
    inquiry.separator->destroy(inquiry.separator);
  }
  if (inquiry.bounder) {
    inquiry.bounder->destroy(inquiry.bounder);
  }
  vec_free(&inquiry.true_items);
  formula_free(&inquiry.formula);
  sat_free(inquiry.solver);
  return succeeded;
}

void inquiry_refute(Inquiry *inquiry, int32_t bound) {
  const int32_t refuted = MIN(bound, inquiry->ceiling);
  incumbent_raise_bound(inquiry->task->incumbent, refuted == UNBOUNDED ? UNBOUNDED : refuted + 1,
                        method_name);
}

void inquiry_follow_best(Inquiry *inquiry) {
  Solution best = {0};
  if (!incumbent_best(inquiry->task->incumbent, &best)) {
    for (int32_t i = 0; i < inquiry->formula.costs.count; i++) {
      sat_prefer(inquiry->solver, -inquiry->formula.costs.at[i]);
    }
    return;
  }
  const Problem *problem = inquiry->task->problem;
  bool *chosen = vec_to_marks(&best, problem->type->item_count(problem));
  const IntVec *items = &inquiry->formula.items;
  for (Literal variable = 1; variable <= items->count; variable++) {
    if (items->at[variable - 1] != NO_ITEM) {
      sat_prefer(inquiry->solver, chosen[items->at[variable - 1]] ? variable : -variable);
    }
  }
  memory_free(chosen);
  vec_free(&best);
}

// Whether the model broke a lazy constraint, which the solver then has.
static bool separate(Inquiry *inquiry) {
  if (!inquiry->separator) {
    return false;
  }
  ClauseSink *sink = inquiry->formula.sink;
  double *values = NEW(double, sink->variable_count);
  for (Literal variable = 1; variable <= sink->variable_count; variable++) {
    values[variable - 1] = sat_value(inquiry->solver, variable);
  }
  const int64_t before = sink->clause_count;
  inquiry->separator->separate(inquiry->separator, values, sink);
  memory_free(values);
  return sink->clause_count > before || sink->stopped;
}

static bool publish_model(Inquiry *inquiry, Error *error) {
  const IntVec *items = &inquiry->formula.items;
  inquiry->true_items.count = 0;
  for (Literal variable = 1; variable <= items->count; variable++) {
    if (items->at[variable - 1] != NO_ITEM && sat_value(inquiry->solver, variable)) {
      vec_push(&inquiry->true_items, items->at[variable - 1]);
    }
  }
  Solution solution = {0};
  const bool found = problem_interpret(inquiry->task->problem, &inquiry->true_items, &solution);
  if (found) {
    incumbent_offer(inquiry->task->incumbent, &solution, method_name);
  }
  vec_free(&solution);
  return found || FAIL(error, ERROR_FAILURE, "a model of the %s encoding holds no solution",
                       inquiry->task->plan->encoding->name);
}

SatOutcome inquiry_solve(Inquiry *inquiry, const Literal *assumptions, int32_t count,
                         Error *error) {
  record_size(inquiry); // now, as the solver may be abandoned at the deadline
  const double started = clock_seconds();
  SatOutcome outcome = SAT_STOPPED;
  do {
    outcome = sat_solve(inquiry->solver, assumptions, count, error);
  } while (outcome == SAT_SATISFIABLE && separate(inquiry));
  inquiry->solving_seconds += clock_seconds() - started;
  if (outcome == SAT_UNSATISFIABLE && sat_core(inquiry->solver)->count == 0) {
    inquiry_refute(inquiry, UNBOUNDED);
  }
  return outcome == SAT_SATISFIABLE && !publish_model(inquiry, error) ? SAT_FAILED : outcome;
}

SatOutcome inquiry_probe(Inquiry *inquiry, const IntVec *assumptions, int64_t budget,
                         Error *error) {
  const double started = clock_seconds();
  const SatOutcome outcome =
      sat_solve_within(inquiry->solver, assumptions->at, assumptions->count, budget, error);
  inquiry->solving_seconds += clock_seconds() - started;
  return outcome;
}

SatOutcome inquiry_fail_bound(const Inquiry *inquiry, int32_t bound, Error *error) {
  error_set(error, ERROR_FAILURE, "a model of the %s encoding passes its bound of %d",
            inquiry->task->plan->encoding->name, bound);
  return SAT_FAILED;
}

// Rules out for good the solutions that are no longer wanted.
static bool lower_ceiling(Inquiry *inquiry, Error *error) {
  const Task *task = inquiry->task;
  const int32_t wanted = incumbent_cutoff(task->incumbent);
  if (!inquiry->bounder) {
    inquiry->ceiling = wanted;
    if (wanted < inquiry->formula.costs.count &&
        counting_uses_regions(task->plan, &inquiry->formula, wanted)) {
      incumbent_credit(task->incumbent, "native");
    }
    return counting_start(task->problem, task->plan, &inquiry->formula, wanted, &inquiry->bounder,
                          error);
  }
  if (wanted < inquiry->ceiling) {
    inquiry->ceiling = wanted;
    CLAUSE(inquiry->formula.sink,
           wanted < 0 ? LITERAL_FALSE : inquiry->bounder->at_most(inquiry->bounder, wanted));
  }
  return true;
}

SatOutcome inquiry_ask(Inquiry *inquiry, int32_t bound, Error *error) {
  if (!inquiry->deepens && !lower_ceiling(inquiry, error)) {
    return SAT_FAILED;
  }
  Literal within = LITERAL_TRUE;
  if (inquiry->deepens || (inquiry->bounder && bound < inquiry->ceiling)) {
    within = inquiry->bounder->at_most(inquiry->bounder, bound);
  } else {
    bound = inquiry->ceiling;
  }
  const SatOutcome outcome = inquiry_solve(inquiry, &within, 1, error);
  if (outcome == SAT_UNSATISFIABLE) {
    inquiry_refute(inquiry, bound);
  }
  if (outcome == SAT_SATISFIABLE && inquiry->task->incumbent->upper > bound) {
    return inquiry_fail_bound(inquiry, bound, error);
  }
  return outcome;
}
