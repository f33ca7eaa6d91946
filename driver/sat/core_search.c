// OLL (Andres and others; Morgado, Dodaro and Marques-Silva). Assume that every cost is false. Each
// core of those assumptions raises the lower bound by one, and gives way to the assumption that at
// most one of its members fails. When that is in a core in turn, it becomes "at most two", on the
// same totalizer. A model under all assumptions meets the lower bound.
//
// A core's successor is held back until the other assumptions have a model (Berg and Jarvisalo),
// which keeps cores small and disjoint, and yields solutions on the way.
#include "driver/sat/core_search.h"

#include "encoders/card/totalizer.h"

#include <string.h>

// Propagations for each attempt to drop a member from a core.
enum { SHRINK_BUDGET = 20000, NO_SUM = -1 };

typedef struct {
  Bounder *counter;
  int32_t count;
} Sum;

// An assumption: that a cost is false, or that a sum is at most `bound`.
typedef struct {
  Literal literal;
  int32_t sum, bound;
} Assumption;

typedef struct {
  Assumption *at;
  int32_t count;
  size_t capacity;
} Assumptions;

typedef struct {
  SatSession *session;
  Assumptions active, held;
  Sum *sums;
  int32_t sum_count, lower;
  size_t sum_capacity;
  IntVec core, trial;
} CoreSearch;

static void push_assumption(Assumptions *assumptions, Assumption assumption) {
  RESERVE(Assumption, assumptions->at, assumptions->capacity, assumptions->count + 1);
  assumptions->at[assumptions->count++] = assumption;
}

static void hold_bound(CoreSearch *search, int32_t sum, int32_t bound) {
  if (bound < search->sums[sum].count) {
    push_assumption(&search->held, (Assumption){.sum = sum, .bound = bound});
  }
}

static void release_held(CoreSearch *search) {
  for (int32_t i = 0; i < search->held.count; i++) {
    Assumption assumption = search->held.at[i];
    Bounder *counter = search->sums[assumption.sum].counter;
    assumption.literal = counter->at_most(counter, assumption.bound);
    push_assumption(&search->active, assumption);
  }
  search->held.count = 0;
}

static bool holds(const IntVec *literals, Literal literal) {
  for (int32_t i = 0; i < literals->count; i++) {
    if (literals->at[i] == literal) {
      return true;
    }
  }
  return false;
}

// Tries the core without each member in turn.
static bool shrink_core(CoreSearch *search, Error *error) {
  IntVec *core = &search->core;
  for (int32_t tried = 0; tried < core->count && core->count > 1;) {
    search->trial.count = 0;
    vec_append(&search->trial, core->at, tried);
    vec_append(&search->trial, core->at + tried + 1, core->count - tried - 1);
    const SatOutcome outcome = session_probe(search->session, &search->trial, SHRINK_BUDGET, error);
    if (outcome == SAT_FAILED) {
      return false;
    }
    if (outcome != SAT_UNSATISFIABLE) {
      tried++;
      continue;
    }
    const IntVec *smaller = sat_core(search->session->solver);
    const int32_t needed = tried;
    core->count = 0;
    for (int32_t i = 0; i < search->trial.count; i++) {
      if (holds(smaller, search->trial.at[i])) {
        vec_push(core, search->trial.at[i]);
      } else {
        tried -= i < needed;
      }
    }
  }
  return true;
}

// Withdraws one assumption for each member of the core, as costs may repeat.
static void relax_core(CoreSearch *search) {
  Assumptions *active = &search->active;
  IntVec *failures = &search->trial;
  failures->count = 0;
  int32_t kept = 0;
  for (int32_t i = 0; i < active->count; i++) {
    const Assumption assumption = active->at[i];
    if (!holds(&search->core, assumption.literal) || holds(failures, -assumption.literal)) {
      active->at[kept++] = assumption;
      continue;
    }
    vec_push(failures, -assumption.literal);
    if (assumption.sum != NO_SUM) {
      hold_bound(search, assumption.sum, assumption.bound + 1);
    }
  }
  active->count = kept;
  ClauseSink *sink = search->session->formula.sink;
  sink_clause(sink, failures->at, failures->count);
  if (failures->count > 1) {
    RESERVE(Sum, search->sums, search->sum_capacity, search->sum_count + 1);
    search->sums[search->sum_count] =
        (Sum){totalizer_open(sink, failures->at, failures->count), failures->count};
    hold_bound(search, search->sum_count++, 1);
  }
  session_refute(search->session, search->lower++);
}

static SatOutcome step(CoreSearch *search, Error *error) {
  SatSession *session = search->session;
  search->trial.count = 0;
  for (int32_t i = 0; i < search->active.count; i++) {
    vec_push(&search->trial, search->active.at[i].literal);
  }
  const SatOutcome outcome = session_solve(session, search->trial.at, search->trial.count, error);
  if (outcome == SAT_UNSATISFIABLE) {
    search->core.count = 0;
    vec_append(&search->core, sat_core(session->solver)->at, sat_core(session->solver)->count);
    if (!shrink_core(search, error)) {
      return SAT_FAILED;
    }
    relax_core(search);
  } else if (outcome == SAT_SATISFIABLE) {
    if (search->held.count == 0 && !incumbent_gap_closed(session->task->incumbent)) {
      return session_fail_bound(session, search->lower, error);
    }
    release_held(search);
  }
  return outcome;
}

bool search_by_cores(SatSession *session, Error *error) {
  CoreSearch search = {.session = session};
  const IntVec *costs = &session->formula.costs;
  for (int32_t i = 0; i < costs->count; i++) {
    push_assumption(&search.active, (Assumption){.literal = -costs->at[i], .sum = NO_SUM});
  }
  // Any solution first, so that there is one to show if time runs out.
  session_follow_best(session);
  SatOutcome outcome = session->task->incumbent->upper == COST_INFINITE
                           ? session_solve(session, NULL, 0, error)
                           : SAT_SATISFIABLE;
  while (outcome != SAT_FAILED && outcome != SAT_STOPPED &&
         !incumbent_gap_closed(session->task->incumbent)) {
    outcome = step(&search, error);
  }
  incumbent_counter(session->task->incumbent, "cores", search.lower);
  for (int32_t i = 0; i < search.sum_count; i++) {
    search.sums[i].counter->destroy(search.sums[i].counter);
  }
  memory_free(search.sums);
  memory_free(search.active.at);
  memory_free(search.held.at);
  vec_free(&search.core);
  vec_free(&search.trial);
  return outcome != SAT_FAILED;
}
