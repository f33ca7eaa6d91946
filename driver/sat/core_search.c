// OLL (Andres and others; Morgado, Dodaro and Marques-Silva). Assume that every cost is false. Each
// core of those assumptions raises the lower bound by one, and gives way to the assumption that at
// most one of its members fails. When that is in a core in turn, it becomes "at most two", on the
// same totalizer. A model under all assumptions meets the lower bound.
//
// A core's successor is held back until the other assumptions have a model (Berg and Jarvisalo),
// which keeps cores small and disjoint, and yields solutions on the way.
//
// With weights, a core is worth its lightest member, and the others stay with what is left of
// theirs. Light assumptions wait until the heavy ones have a model (stratification, by Ansotegui
// and others), so that the first cores are worth much.
#include "driver/sat/core_search.h"

#include "encoders/card/totalizer.h"

#include <string.h>

// Propagations for each attempt to drop a member from a core.
enum { SHRINK_BUDGET = 20000, NO_SUM = -1 };

typedef struct {
  Bounder *counter;
  int32_t count;
} CoreSum;

// An assumption: that a cost is false, or that a sum is at most `bound`.
typedef struct {
  Literal literal;
  int32_t sum, bound;
  Cost weight; // what it costs to fail
} Assumption;

typedef struct {
  Assumption *at;
  int32_t count;
  size_t capacity;
} Assumptions;

typedef struct {
  SatSession *session;
  Assumptions active, held;
  CoreSum *sums;
  int32_t sum_count;
  int64_t core_count;
  Cost lower, stratum; // lighter assumptions than the stratum wait
  size_t sum_capacity;
  IntVec core, trial;
} CoreSearch;

static void push_assumption(Assumptions *assumptions, Assumption assumption) {
  RESERVE(Assumption, assumptions->at, assumptions->capacity, assumptions->count + 1);
  assumptions->at[assumptions->count++] = assumption;
}

static void hold_bound(CoreSearch *search, int32_t sum, int32_t bound, Cost weight) {
  if (bound < search->sums[sum].count) {
    push_assumption(&search->held, (Assumption){.sum = sum, .bound = bound, .weight = weight});
  }
}

// The heaviest, as costs may repeat; NULL if there is none.
static Assumption *find_active(const CoreSearch *search, Literal literal) {
  Assumption *found = NULL;
  for (int32_t i = 0; i < search->active.count; i++) {
    Assumption *assumption = &search->active.at[i];
    if (assumption->literal == literal && (!found || assumption->weight > found->weight)) {
      found = assumption;
    }
  }
  return found;
}

static void release_held(CoreSearch *search) {
  for (int32_t i = 0; i < search->held.count; i++) {
    Assumption assumption = search->held.at[i];
    Bounder *counter = search->sums[assumption.sum].counter;
    assumption.literal = counter->at_most(counter, assumption.bound);
    Assumption *same = find_active(search, assumption.literal);
    if (same) {
      same->weight += assumption.weight;
    } else {
      push_assumption(&search->active, assumption);
    }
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

// Takes the core's worth from each member, and returns it. Lists their failures in `trial`.
static Cost charge_core(CoreSearch *search) {
  Assumptions *active = &search->active;
  IntVec members = {0};
  Cost worth = COST_INFINITE;
  for (int32_t i = 0; i < search->core.count; i++) {
    const Assumption *member = find_active(search, search->core.at[i]);
    vec_push(&members, (int32_t)(member - active->at));
    worth = MIN(worth, member->weight);
  }
  ints_sort(members.at, members.count);
  search->trial.count = 0;
  for (int32_t i = 0; i < members.count; i++) {
    Assumption *member = &active->at[members.at[i]];
    member->weight -= worth;
    vec_push(&search->trial, -member->literal);
    if (member->sum != NO_SUM) {
      hold_bound(search, member->sum, member->bound + 1, worth);
    }
  }
  vec_free(&members);
  int32_t kept = 0;
  for (int32_t i = 0; i < active->count; i++) {
    if (active->at[i].weight > 0) {
      active->at[kept++] = active->at[i];
    }
  }
  active->count = kept;
  return worth;
}

static void relax_core(CoreSearch *search) {
  const Cost worth = charge_core(search);
  const IntVec *failures = &search->trial;
  ClauseSink *sink = search->session->formula.sink;
  sink_clause(sink, failures->at, failures->count);
  if (failures->count > 1) {
    RESERVE(CoreSum, search->sums, search->sum_capacity, search->sum_count + 1);
    search->sums[search->sum_count] =
        (CoreSum){totalizer_open(sink, failures->at, failures->count), failures->count};
    hold_bound(search, search->sum_count++, 1, worth);
  }
  search->core_count++;
  search->lower = worth == COST_INFINITE ? worth : search->lower + worth;
  session_refute(search->session, cost_less(search->lower, 1));
}

// Lets in the heaviest assumption that waits, and those of more than half its weight. False if none
// waits.
static bool lower_stratum(CoreSearch *search) {
  Cost heaviest = 0;
  for (int32_t i = 0; i < search->active.count; i++) {
    const Cost weight = search->active.at[i].weight;
    heaviest = weight < search->stratum ? MAX(heaviest, weight) : heaviest;
  }
  search->stratum = heaviest / 2 + 1;
  return heaviest > 0;
}

static SatOutcome step(CoreSearch *search, Error *error) {
  SatSession *session = search->session;
  search->trial.count = 0;
  for (int32_t i = 0; i < search->active.count; i++) {
    if (search->active.at[i].weight >= search->stratum) {
      vec_push(&search->trial, search->active.at[i].literal);
    }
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
    if (search->held.count == 0 && !lower_stratum(search) &&
        !incumbent_gap_closed(session->task->incumbent)) {
      return session_fail_bound(session, search->lower, error);
    }
    release_held(search);
  }
  return outcome;
}

bool search_by_cores(SatSession *session, Error *error) {
  CoreSearch search = {.session = session, .stratum = COST_INFINITE};
  const IntVec *costs = &session->formula.costs;
  for (int32_t i = 0; i < costs->count; i++) {
    const Cost weight = formula_weight(&session->formula, i);
    if (weight > 0) {
      push_assumption(&search.active,
                      (Assumption){.literal = -costs->at[i], .sum = NO_SUM, .weight = weight});
    }
  }
  lower_stratum(&search);
  // Any solution first, so that there is one to show if time runs out.
  session_follow_best(session);
  SatOutcome outcome = session->task->incumbent->upper == COST_INFINITE
                           ? session_solve(session, NULL, 0, error)
                           : SAT_SATISFIABLE;
  while (outcome != SAT_FAILED && outcome != SAT_STOPPED &&
         !incumbent_gap_closed(session->task->incumbent)) {
    outcome = step(&search, error);
  }
  incumbent_counter(session->task->incumbent, "cores", search.core_count);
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
