// Work on a thread of its own. Whoever starts one joins it, and must not unwind in between.
#pragma once

#include "base/memory.h"

#include <pthread.h>

// What a thread takes: the part of its stack that it touches, and the allocator's caches.
#define WORKER_BYTES ((int64_t)128 << 10)

typedef struct {
  pthread_t thread;
  MemoryScope *scope;
  Work *work;
  pthread_mutex_t lock; // guards `done`
  pthread_cond_t ended;
  bool done, succeeded;
  Error error;
} Worker;

// Runs the work in `scope`, which may be NULL. `worker` must stay in place until it is joined.
bool worker_start(Worker *worker, MemoryScope *scope, Work *work, Error *error);

// Waits for at most `seconds`, and says whether the work is done.
bool worker_wait(Worker *worker, double seconds);

// Waits for the work, and passes on its result.
bool worker_join(Worker *worker, Error *error);
