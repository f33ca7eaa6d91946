// The states that a model has variables for. Unpruned, those are all floor tiles in all ticks, and
// constraints forbid the blocked ones. Pruned, they are the unblocked states that distance on the
// bare floor leaves possible: near enough to the start, and near enough to a goal. Whether a way
// past the blocked states exists is never looked at: that is the solver's work.
#pragma once

#include "base/deadline.h"
#include "core/problem.h"

typedef struct {
  const Reach *reach;
  int32_t last_tick;             // the bound or the horizon; -1 for a negative bound
  int32_t *from_start, *to_goal; // by tile; unpruned, 0 on the floor
  Steps *steps;                  // by tile
} Window;

Window window_open(const Reach *reach, Cost bound);
void window_close(Window *window);

static inline bool window_holds(const Window *window, int32_t tile, int32_t tick) {
  return window->from_start[tile] <= tick && tick + window->to_goal[tile] <= window->last_tick &&
         (!window->reach->prune || reach_is_free(window->reach, tile, tick));
}

// Presolve: the same problem, pruned; refuted if every goal is further than the bound.
Presolve reach_presolve;
