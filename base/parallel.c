// Threads draw numbered tickets, each an iteration of a phase, and wait until all tickets of
// earlier phases are done. That needs no barrier, so it works with however many threads could be
// started.
#include "base/parallel.h"

#include "base/worker.h"

#include <sched.h>
#include <unistd.h>

typedef struct {
  Work guarded, drawing;
  ParallelFor *loop;
  int64_t count, tickets;
  _Atomic int64_t drawn, done;
  _Atomic int32_t workers;
  atomic_bool failed;
} Crew;

static bool draw_tickets(Work *work, Error *error) {
  (void)error;
  Crew *crew = CONTAINER_OF(work, Crew, drawing);
  const int32_t worker = crew->workers++;
  for (int64_t ticket = crew->drawn++; ticket < crew->tickets; ticket = crew->drawn++) {
    const int64_t phase = ticket / crew->count;
    while (crew->done < phase * crew->count && !crew->failed) {
      sched_yield();
    }
    if (crew->failed) {
      break;
    }
    crew->loop->run(crew->loop,
                    (Iteration){(int32_t)phase, (int32_t)(ticket % crew->count), worker});
    crew->done++;
  }
  return true;
}

static bool draw_guarded(Work *work, Error *error) {
  Crew *crew = CONTAINER_OF(work, Crew, guarded);
  if (!memory_guard(&crew->drawing, error)) {
    crew->failed = true;
    if (crew->loop->cancelled_on_failure) {
      crew->loop->cancelled_on_failure->cancelled = true;
    }
  }
  return true;
}

void parallel_for_phases(ParallelFor *loop, int32_t phases, int32_t count, int32_t threads) {
  Crew crew = {{draw_guarded}, {draw_tickets}, loop, count, .tickets = (int64_t)phases * count};
  const int32_t helper_count = parallel_threads_within(MIN(threads, count), 0) - 1;
  Error unheard;
  if (helper_count <= 0) {
    draw_tickets(&crew.drawing, &unheard);
    return;
  }
  Worker *helpers = NEW(Worker, helper_count);
  int32_t started = 0;
  while (started < helper_count &&
         worker_start(&helpers[started], memory_scope_current(), &crew.guarded, &unheard)) {
    started++;
  }
  draw_guarded(&crew.guarded, &unheard);
  for (int32_t i = 0; i < started; i++) {
    worker_join(&helpers[i], &unheard);
  }
  memory_free(helpers);
  if (crew.failed) {
    memory_exhausted();
  }
}

void parallel_for(ParallelFor *loop, int32_t count, int32_t threads) {
  parallel_for_phases(loop, 1, count, threads);
}

int32_t parallel_threads_within(int32_t threads, int64_t bytes) {
  const int64_t fitting = memory_scope_room(memory_scope_current()) / 4 / (bytes + WORKER_BYTES);
  return (int32_t)MAX(MIN(threads, fitting), 1);
}

int32_t parallel_core_count(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  return (int32_t)MAX(online, 1);
}
