// A method of the set cover portfolio. Each is one row of the table in methods.c, and works on a
// component in steps. Work is counted roughly in nanoseconds, but is the same on every run.
#pragma once

#include "driver/cover/component.h"

#define WORK_PER_FRONTIER_STEP 30

// The head of a method's state on one component. The rest starts as zeros. All that the method
// allocates is freed with it, so it needs no destructor.
typedef struct {
  Component *component;
  int32_t steps;    // that it has taken
  int64_t price;    // the work that the next step should take, if that is much
  bool is_finished; // it has nothing more to try
} MethodState;

typedef struct {
  // For the method to read.
  int32_t threads;
  uint64_t seed;
  Error *error;
  // For it to change.
  const char *name; // in the statistics; the method's own at first
  int64_t work;     // the price at first
  double gain;      // in cost, also where the method still trails the best. Heuristics only
} MethodStep;

typedef struct {
  const char *name;
  bool is_exact;    // it aims at a proof; a heuristic narrows the gap from one side
  bool is_library;  // `--backend native` leaves it out
  bool uses_layout; // it spreads over all the threads that it is given, so it runs alone
  bool opens; // a heuristic that joins the exact methods in the opening, unless that is of a map
  bool has_copies; // each further thread may run another, with other seeds
  // For a heuristic: the least of the fastest one's work that it gets, however little it gains.
  double least_share;
  size_t state_size;
  // Optional: the first step's price. It starts that much in debt, so easy problems never meet it.
  int64_t (*first_price)(const Component *component);
  // Asked before each step. `state` is NULL before the first.
  bool (*suits)(const Component *component, const MethodState *state);
  // False if it fails, which ends the solve unless that was for lack of memory.
  bool (*step)(MethodState *state, MethodStep *step);
} CoverMethod;

#define COVER_METHODS_MAX 32

// The table of methods; NULL past its end. On a tie, the earlier goes first.
const CoverMethod *cover_method_at(size_t index);

// For a method whose first step is dear. Where the frontier search has found a narrow order, as on
// a map that comes as a plain cover, it spends that step on giving the search a head start, and
// says so. Call it at the start of each step.
static inline bool method_waits_for_frontier(MethodState *state, MethodStep *step, int64_t price) {
  enum { EASY_EFFORT_PER_ROW = 200, HEAD_START_PER_ROW = 20000, LONGEST_HEAD_START = 10000000 };
  const Component *component = state->component;
  const int64_t rows = component->cover->row_count;
  const bool waits = state->steps == 0 && component->width > 0 &&
                     component->effort <= (double)(EASY_EFFORT_PER_ROW * rows);
  state->price = waits ? MIN(HEAD_START_PER_ROW * rows, LONGEST_HEAD_START) : price;
  step->work = waits ? 0 : price;
  return waits;
}
