#include "base/worker.h"

#include "base/deadline.h"
#include "base/plain_locale.h"

#include <math.h>

// Stated, as the default differs between C libraries.
#define STACK_BYTES ((size_t)8 << 20)

static void *run_work(void *argument) {
  Worker *worker = argument;
  const locale_t inherited = plain_locale_enter();
  worker->succeeded = memory_scope_run(worker->scope, worker->work, &worker->error);
  plain_locale_leave(inherited);
  pthread_mutex_lock(&worker->lock);
  worker->done = true;
  pthread_cond_signal(&worker->ended);
  pthread_mutex_unlock(&worker->lock);
  return NULL;
}

static void release(Worker *worker) {
  pthread_cond_destroy(&worker->ended);
  pthread_mutex_destroy(&worker->lock);
  memory_charge(worker->scope, -WORKER_BYTES);
}

bool worker_start(Worker *worker, MemoryScope *scope, Work *work, Error *error) {
  if (!memory_charge(scope, WORKER_BYTES)) {
    return FAIL(error, ERROR_MEMORY, "out of memory");
  }
  worker->scope = scope;
  worker->work = work;
  worker->done = false;
  pthread_mutex_init(&worker->lock, NULL);
  pthread_condattr_t monotonic;
  pthread_condattr_init(&monotonic);
  pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init(&worker->ended, &monotonic);
  pthread_condattr_destroy(&monotonic);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  const bool started = pthread_create(&worker->thread, &attributes, run_work, worker) == 0;
  pthread_attr_destroy(&attributes);
  if (!started) {
    release(worker);
  }
  return started || FAIL(error, ERROR_MEMORY, "out of memory or threads");
}

bool worker_wait(Worker *worker, double seconds) {
  const double limit = clock_seconds() + fmin(seconds, 1e6);
  const struct timespec until = {(time_t)limit, (long)((limit - floor(limit)) * 1e9)};
  pthread_mutex_lock(&worker->lock);
  for (int code = 0; !worker->done && code == 0;) {
    code = pthread_cond_timedwait(&worker->ended, &worker->lock, &until);
  }
  const bool done = worker->done;
  pthread_mutex_unlock(&worker->lock);
  return done;
}

bool worker_join(Worker *worker, Error *error) {
  pthread_join(worker->thread, NULL);
  release(worker);
  if (!worker->succeeded) {
    *error = worker->error;
  }
  return worker->succeeded;
}
