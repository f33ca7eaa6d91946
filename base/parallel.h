// The one parallel loop.
#pragma once

#include "base/deadline.h"

#include <stdint.h>

typedef struct {
  int32_t phase, index;
  int32_t worker; // below the number of threads; no two iterations have the same one at once
} Iteration;

// Embed it in a struct that holds the loop's arguments.
typedef struct ParallelFor ParallelFor;
struct ParallelFor {
  void (*run)(ParallelFor *loop, Iteration iteration);
  Deadline *cancelled_on_failure; // what long iterations poll; may be NULL
};

// Runs `count` iterations, in no fixed order, on up to `threads` threads, in the caller's memory
// scope. If one runs out of memory no more begin, and the caller unwinds once all have ended.
void parallel_for(ParallelFor *loop, int32_t count, int32_t threads);

// The same for each phase in turn: one begins when the last has ended.
void parallel_for_phases(ParallelFor *loop, int32_t phases, int32_t count, int32_t threads);

// As many of the threads as fit in a quarter of the memory that is left, at `bytes` each; at
// least 1.
int32_t parallel_threads_within(int32_t threads, int64_t bytes);

// The cores that this process may use.
int32_t parallel_core_count(void);
