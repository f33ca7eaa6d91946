// The searches that move a bound on the whole objective, the table of searches, and the default.
#include "driver/sat/core_search.h"
#include "driver/sat/counting.h"
#include "driver/sat/region_search.h"

// Picks the bound to ask about next, from `lower` to `wanted`.
typedef int32_t NextBound(const Inquiry *inquiry, int32_t lower, int32_t wanted);

static bool narrow(Inquiry *inquiry, NextBound *next_bound, Error *error) {
  const Incumbent *incumbent = inquiry->task->incumbent;
  SatOutcome outcome = SAT_SATISFIABLE;
  while (outcome != SAT_FAILED && outcome != SAT_STOPPED && !incumbent_gap_closed(incumbent)) {
    if (outcome == SAT_SATISFIABLE && !inquiry->deepens) {
      inquiry_follow_best(inquiry);
    }
    const int32_t wanted = incumbent_cutoff(incumbent);
    const int32_t lower = incumbent->lower;
    outcome = inquiry_ask(inquiry, next_bound(inquiry, MIN(lower, wanted), wanted), error);
  }
  return outcome != SAT_FAILED;
}

// A formula that grows with the bound is searched from below, and a counter from above.
static int32_t next_in_line(const Inquiry *inquiry, int32_t lower, int32_t wanted) {
  return inquiry->deepens ? lower : wanted;
}

// A formula that grows with the bound at most doubles.
static int32_t next_halfway(const Inquiry *inquiry, int32_t lower, int32_t wanted) {
  const int32_t half = (wanted - lower) / 2;
  if (inquiry->deepens) {
    return lower + MIN(half, lower);
  }
  return inquiry->task->incumbent->goal.any_will_do ? wanted : lower + half;
}

static bool search_linear(Inquiry *inquiry, Error *error) {
  return narrow(inquiry, next_in_line, error);
}

static bool search_binary(Inquiry *inquiry, Error *error) {
  return narrow(inquiry, next_halfway, error);
}

static bool run_linear(const Task *task, Error *error) {
  return inquiry_run(task, false, search_linear, error);
}

static bool run_binary(const Task *task, Error *error) {
  return inquiry_run(task, false, search_binary, error);
}

static bool run_regions(const Task *task, Error *error) {
  return inquiry_run(task, true, search_by_regions, error);
}

static bool run_core(const Task *task, Error *error) {
  return inquiry_run(task, true, search_by_cores, error);
}

static const Search searches[] = {
    {"linear", "asks for one fewer than the best, or for one more tick, until the answer changes",
     true, run_linear},
    {"binary", "halves the gap between the bound and the best", true, run_binary},
    {"core", "raises the bound by one for each unsatisfiable core (OLL)", false, run_core},
    {"regions", "proves the optimum of ever larger regions, along the geometric tree", false,
     run_regions},
};

const Search *search_at(size_t index) {
  return index < COUNT_OF(searches) ? &searches[index] : NULL;
}

// By regions where costs have neighbours, unless any solution will do and none has been looked for.
static bool search_as_suits(Inquiry *inquiry, Error *error) {
  const Plan *plan = inquiry->task->plan;
  const Incumbent *incumbent = inquiry->task->incumbent;
  if (inquiry->deepens || plan->card) {
    return search_linear(inquiry, error);
  }
  const Formula *formula = &inquiry->formula;
  const bool fits =
      counting_fits(plan, formula, MIN(incumbent_cutoff(incumbent), formula->costs.count - 1));
  if (formula->cost_groups &&
      !(fits && incumbent->goal.any_will_do && plan->assist == ASSIST_NONE)) {
    return search_by_regions(inquiry, error);
  }
  return fits ? search_linear(inquiry, error) : search_by_cores(inquiry, error);
}

bool solve_with_picosat(const Task *task, Error *error) {
  const Search *search = task->plan->search;
  return search ? search->run(task, error) : inquiry_run(task, false, search_as_suits, error);
}
