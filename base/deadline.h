// When to stop: at a time, on request, or with a parent.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct Deadline Deadline;
struct Deadline {
  double at; // on the clock of clock_seconds(); 0 is never
  atomic_bool cancelled;
  const Deadline *parent;
};

// Seconds on a monotonic clock.
double clock_seconds(void);

// `seconds` from now, where 0 is never, and no later than `parent`, which may be NULL.
Deadline deadline_in(double seconds, const Deadline *parent);

// A NULL deadline never passes.
bool deadline_passed(const Deadline *deadline);

// INFINITY without a limit, 0 once passed.
double deadline_remaining(const Deadline *deadline);
