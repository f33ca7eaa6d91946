// A loop whose turns, the shares, are spread over threads.
#pragma once

#include <stdint.h>

// Embed it in a struct that holds the loop's arguments.
typedef struct Shares Shares;
struct Shares {
  // `worker` is below the number of threads, and no two shares have the same one at once.
  void (*run)(Shares *shares, int32_t phase, int32_t share, int32_t worker);
};

// Runs `count` shares of phase 0, in no fixed order, on up to `threads` threads.
void shares_run(Shares *shares, int32_t count, int32_t threads);

// The same for each phase in turn: one begins when the last has ended. These shares must not
// allocate, since the others would wait for one that ran out of memory.
void shares_run_phases(Shares *shares, int32_t phases, int32_t count, int32_t threads);
