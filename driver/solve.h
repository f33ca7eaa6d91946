// Solves a puzzle: lowers it, runs the pipeline, and raises and checks the answer.
#pragma once

#include "driver/result.h"

// Hears how a solve goes, on the caller's thread. Both members are optional.
typedef struct Watcher Watcher;
struct Watcher {
  // A few times a second. Either bound may be infinite.
  void (*progress)(Watcher *watcher, double seconds, Cost lower, Cost upper);
  // The solve should have stopped, but a library is slow to. This is its result, for a program
  // that would rather print it and exit than wait.
  void (*overdue)(Watcher *watcher, const Result *result);
};

// Solves on a worker thread. When it returns, that is joined, and all is freed but the result.
// `deadline` may be NULL for the settings' time limit from now, and `watcher` may be NULL. Fails
// for bad settings; a solver that fails, or gives a wrong or contradictory result, is
// result->failure, and so is a lack of memory.
bool solve_puzzle(const Puzzle *puzzle, const Settings *settings, const Deadline *deadline,
                  Watcher *watcher, Result *result, Error *error);

// Turns any question but ASK_BEST into ASK_AT_MOST, where need be by finding the optimum with
// `auto`. Fails if there is no optimum, or none is proven in time.
bool solve_resolve_question(const Puzzle *puzzle, Settings *settings, const Deadline *deadline,
                            Error *error);
