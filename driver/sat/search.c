// The searches that move a bound on the whole objective, the table of searches, and the default.
#include "driver/sat/core_search.h"
#include "driver/sat/counting.h"
#include "driver/sat/region_search.h"

// Picks the bound to ask about next, from `lower` to `wanted`.
typedef Cost NextBound(const SatSession *session, Cost lower, Cost wanted);

static bool narrow(SatSession *session, NextBound *next_bound, Error *error) {
  const Incumbent *incumbent = session->task->incumbent;
  SatOutcome outcome = SAT_SATISFIABLE;
  while (outcome != SAT_FAILED && outcome != SAT_STOPPED && !incumbent_gap_closed(incumbent)) {
    if (outcome == SAT_SATISFIABLE && !session->deepens) {
      session_follow_best(session);
    }
    const Cost wanted = incumbent_cutoff(incumbent);
    const Cost lower = incumbent->lower;
    outcome = session_ask(session, next_bound(session, MIN(lower, wanted), wanted), error);
  }
  return outcome != SAT_FAILED;
}

// A formula that grows with the bound is searched from below, and a counter from above.
static Cost next_in_line(const SatSession *session, Cost lower, Cost wanted) {
  return session->deepens ? lower : wanted;
}

// A formula that grows with the bound at most doubles.
static Cost next_halfway(const SatSession *session, Cost lower, Cost wanted) {
  const Cost half = (wanted - lower) / 2;
  if (session->deepens) {
    return lower + MIN(half, lower);
  }
  return session->task->incumbent->goal.any_will_do ? wanted : lower + half;
}

static bool search_linear(SatSession *session, Error *error) {
  return narrow(session, next_in_line, error);
}

static bool search_binary(SatSession *session, Error *error) {
  return narrow(session, next_halfway, error);
}

// Regions count large weights only roughly, and then leave a gap.
static bool search_regions(SatSession *session, Error *error) {
  return search_by_regions(session, error) &&
         (task_should_stop(session->task) || search_linear(session, error));
}

static bool run_linear(const Task *task, Error *error) {
  return session_run(task, false, search_linear, error);
}

static bool run_binary(const Task *task, Error *error) {
  return session_run(task, false, search_binary, error);
}

static bool run_regions(const Task *task, Error *error) {
  return session_run(task, true, search_regions, error);
}

static bool run_core(const Task *task, Error *error) {
  return session_run(task, true, search_by_cores, error);
}

static const Search searches[] = {
    {"linear", "asks for less than the best, or for one more tick, until the answer changes", true,
     run_linear},
    {"binary", "halves the gap between the bound and the best", true, run_binary},
    {"core", "raises the bound for each unsatisfiable core, heavy costs first (OLL)", false,
     run_core},
    {"regions", "proves the optimum of ever larger regions, along the geometric tree", false,
     run_regions},
};

const Search *search_at(size_t index) {
  return index < COUNT_OF(searches) ? &searches[index] : NULL;
}

// By regions where costs have neighbours and no sum ties them together, unless any solution will do
// and none has been looked for.
static bool search_as_suits(SatSession *session, Error *error) {
  const Plan *plan = session->task->plan;
  const Incumbent *incumbent = session->task->incumbent;
  if (session->deepens || plan->card) {
    return search_linear(session, error);
  }
  const Formula *formula = &session->formula;
  const CardInput costs = {.count = formula->costs.count, .weights = formula->weights};
  const bool fits = counting_card(plan, formula,
                                  MIN(incumbent_cutoff(incumbent), card_total(&costs) - 1)) != NULL;
  if (formula->cost_groups && !formula->surrogate.weights &&
      !(fits && incumbent->goal.any_will_do && plan->assist == ASSIST_NONE)) {
    return search_regions(session, error);
  }
  return fits ? search_linear(session, error) : search_by_cores(session, error);
}

bool solve_with_sat(const Task *task, Error *error) {
  if (task->plan->encoder) {
    return solve_with_external(task, error);
  }
  const Search *search = task->plan->search;
  return search ? search->run(task, error) : session_run(task, false, search_as_suits, error);
}
