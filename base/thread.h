// Threads that run Work under a memory guard.
#pragma once

#include "base/memory.h"

#include <pthread.h>
#include <stdint.h>

// Stated, as the default differs between C libraries.
#define THREAD_STACK_BYTES ((size_t)8 << 20)

typedef struct {
  pthread_t handle;
  Work *work;
  bool succeeded;
  Error error;
} Thread;

// `thread` must stay in place until it is joined.
bool thread_start(Thread *thread, Work *work, Error *error);

// Starts work that nobody joins. It must report and clean up by itself, and may free `work`.
bool thread_start_detached(Work *work, Error *error);

// Waits for the work, and passes on its result.
bool thread_join(Thread *thread, Error *error);

// Runs the same work on `count` threads, the caller's among them, and waits for all. Runs it on
// fewer if no more can be started, so the work should draw its shares from an atomic counter.
bool thread_team(Work *work, int32_t count, Error *error);

// The cores that this process may use.
int32_t thread_core_count(void);
