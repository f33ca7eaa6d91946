// The pipeline: lower, presolve, start, solve, lift, check, under a hard deadline.
#pragma once

#include "driver/result.h"

// Hears a few times a second how a solve stands. Either bound may be UNBOUNDED.
typedef struct Watcher Watcher;
struct Watcher {
  void (*progress)(Watcher *watcher, double seconds, int32_t lower, int32_t upper);
};

// Solves on a worker thread, and returns by the deadline even if the solver does not. `deadline`
// may be NULL for the settings' time limit from now, and `watcher` may be NULL. Fails for bad
// settings; a solver that fails, or gives a wrong or contradictory result, is result->failure.
bool solve_puzzle(Puzzle *puzzle, const Settings *settings, const Deadline *deadline,
                  Watcher *watcher, Result *result, Error *error);

// Turns ASK_OPT and ASK_OPT_MINUS_ONE into ASK_AT_MOST by finding the optimum with `auto`, and
// leaves other questions alone. Fails if there is no optimum, or none is proven in time.
bool solve_resolve_question(Puzzle *puzzle, Settings *settings, const Deadline *deadline,
                            Error *error);
