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
} Hope;

typedef struct {
  Hope *at;
  int32_t count;
  size_t capacity;
} Hopes;

typedef struct {
  Inquiry *inquiry;
  Hopes active, held;
  Sum *sums;
  int32_t sum_count, lower;
  size_t sum_capacity;
  IntVec core, trial;
} CoreSearch;

static void push_hope(Hopes *hopes, Hope hope) {
  RESERVE(Hope, hopes->at, hopes->capacity, hopes->count + 1);
  hopes->at[hopes->count++] = hope;
}

static void hold_bound(CoreSearch *search, int32_t sum, int32_t bound) {
  if (bound < search->sums[sum].count) {
    push_hope(&search->held, (Hope){.sum = sum, .bound = bound});
  }
}

static void release_held(CoreSearch *search) {
  for (int32_t i = 0; i < search->held.count; i++) {
    Hope hope = search->held.at[i];
    Bounder *counter = search->sums[hope.sum].counter;
    hope.literal = counter->at_most(counter, hope.bound);
    push_hope(&search->active, hope);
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
    const SatOutcome outcome = inquiry_probe(search->inquiry, &search->trial, SHRINK_BUDGET, error);
    if (outcome == SAT_FAILED) {
      return false;
    }
    if (outcome != SAT_UNSATISFIABLE) {
      tried++;
      continue;
    }
    const IntVec *smaller = sat_core(search->inquiry->solver);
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

// Withdraws one hope for each member of the core, as costs may repeat.
static void relax_core(CoreSearch *search) {
  Hopes *active = &search->active;
  IntVec *failures = &search->trial;
  failures->count = 0;
  int32_t kept = 0;
  for (int32_t i = 0; i < active->count; i++) {
    const Hope hope = active->at[i];
    if (!holds(&search->core, hope.literal) || holds(failures, -hope.literal)) {
      active->at[kept++] = hope;
      continue;
    }
    vec_push(failures, -hope.literal);
    if (hope.sum != NO_SUM) {
      hold_bound(search, hope.sum, hope.bound + 1);
    }
  }
  active->count = kept;
  ClauseSink *sink = search->inquiry->formula.sink;
  sink_clause(sink, failures->at, failures->count);
  if (failures->count > 1) {
    RESERVE(Sum, search->sums, search->sum_capacity, search->sum_count + 1);
    search->sums[search->sum_count] =
        (Sum){totalizer_open(sink, failures->at, failures->count), failures->count};
    hold_bound(search, search->sum_count++, 1);
  }
  inquiry_refute(search->inquiry, search->lower++);
}

static SatOutcome step(CoreSearch *search, Error *error) {
  Inquiry *inquiry = search->inquiry;
  search->trial.count = 0;
  for (int32_t i = 0; i < search->active.count; i++) {
    vec_push(&search->trial, search->active.at[i].literal);
  }
  const SatOutcome outcome = inquiry_solve(inquiry, search->trial.at, search->trial.count, error);
  if (outcome == SAT_UNSATISFIABLE) {
    search->core.count = 0;
    vec_append(&search->core, sat_core(inquiry->solver)->at, sat_core(inquiry->solver)->count);
    if (!shrink_core(search, error)) {
      return SAT_FAILED;
    }
    relax_core(search);
  } else if (outcome == SAT_SATISFIABLE) {
    if (search->held.count == 0 && !incumbent_gap_closed(inquiry->task->incumbent)) {
      return inquiry_fail_bound(inquiry, search->lower, error);
    }
    release_held(search);
  }
  return outcome;
}

bool search_by_cores(Inquiry *inquiry, Error *error) {
  CoreSearch search = {.inquiry = inquiry};
  const IntVec *costs = &inquiry->formula.costs;
  for (int32_t i = 0; i < costs->count; i++) {
    push_hope(&search.active, (Hope){.literal = -costs->at[i], .sum = NO_SUM});
  }
  // Any solution first, so that there is one to show if time runs out.
  inquiry_follow_best(inquiry);
  SatOutcome outcome = inquiry->task->incumbent->upper == UNBOUNDED
                           ? inquiry_solve(inquiry, NULL, 0, error)
                           : SAT_SATISFIABLE;
  while (outcome != SAT_FAILED && outcome != SAT_STOPPED &&
         !incumbent_gap_closed(inquiry->task->incumbent)) {
    outcome = step(&search, error);
  }
  incumbent_counter(inquiry->task->incumbent, "cores", search.lower);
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
