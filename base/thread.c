#include "base/thread.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

static void *run_thread(void *argument) {
  Thread *thread = argument;
  thread->succeeded = memory_guard(thread->work, &thread->error);
  return NULL;
}

static void *run_detached(void *work) {
  pthread_detach(pthread_self());
  Error unheard;
  memory_guard(work, &unheard);
  return NULL;
}

static bool launch(pthread_t *handle, void *(*run)(void *), void *argument, Error *error) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
  const int code = pthread_create(handle, &attributes, run, argument);
  pthread_attr_destroy(&attributes);
  return code == 0 || FAIL(error, ERROR_MEMORY, "out of memory or threads: %s", strerror(code));
}

bool thread_start(Thread *thread, Work *work, Error *error) {
  thread->work = work;
  return launch(&thread->handle, run_thread, thread, error);
}

bool thread_start_detached(Work *work, Error *error) {
  pthread_t handle;
  return launch(&handle, run_detached, work, error);
}

bool thread_join(Thread *thread, Error *error) {
  pthread_join(thread->handle, NULL);
  if (!thread->succeeded) {
    *error = thread->error;
  }
  return thread->succeeded;
}

bool thread_team(Work *work, int32_t count, Error *error) {
  Thread *helpers = NEW(Thread, MAX(count - 1, 0));
  int32_t started = 0;
  Error no_more_threads;
  while (started < count - 1 && thread_start(&helpers[started], work, &no_more_threads)) {
    started++;
  }
  bool succeeded = memory_guard(work, error);
  for (int32_t i = 0; i < started; i++) {
    succeeded = thread_join(&helpers[i], error) && succeeded;
  }
  memory_free(helpers);
  return succeeded;
}

int32_t thread_core_count(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  return (int32_t)MAX(online, 1);
}
