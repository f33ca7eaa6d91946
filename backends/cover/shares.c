// Threads draw numbered tickets, each a share of a phase, and wait until all tickets of earlier
// phases are done. That needs no barrier, so it works with however many threads could be started.
#include "backends/cover/shares.h"

#include "base/thread.h"

#include <sched.h>
#include <stdatomic.h>

typedef struct {
  Work work;
  Shares *shares;
  int64_t count, tickets;
  _Atomic int64_t drawn, done;
  _Atomic int32_t workers;
} Team;

static bool draw_tickets(Work *work, Error *error) {
  (void)error;
  Team *team = CONTAINER_OF(work, Team, work);
  const int32_t worker = team->workers++;
  for (int64_t ticket = team->drawn++; ticket < team->tickets; ticket = team->drawn++) {
    const int64_t phase = ticket / team->count;
    while (team->done < phase * team->count) {
      sched_yield();
    }
    team->shares->run(team->shares, (int32_t)phase, (int32_t)(ticket % team->count), worker);
    team->done++;
  }
  return true;
}

void shares_run_phases(Shares *shares, int32_t phases, int32_t count, int32_t threads) {
  Team team = {.work = {draw_tickets}, .shares = shares, .count = count};
  team.tickets = (int64_t)phases * count;
  Error error;
  if (MIN(threads, count) <= 1) {
    draw_tickets(&team.work, &error);
  } else if (!thread_team(&team.work, MIN(threads, count), &error)) {
    memory_exhausted();
  }
}

void shares_run(Shares *shares, int32_t count, int32_t threads) {
  shares_run_phases(shares, 1, count, threads);
}
