// The server's clock also runs while a message waits for the bot, and a reply for the server. Both
// waits lie in the pause between a reply and the next message, so the pause bounds them. But it
// holds the rival's thinking too, so a long pause is believed only as far as the machine is seen to
// be loaded: by the bot's own wait, and by how much longer its replies take than its processor
// time.
#include "play/saws/budget.h"

#include "base/memory.h"
#include "play/saws/net/protocol.h"

#include <math.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  LONG_MATCH_TICKS = 3400, // few last longer
  LEAST_TICKS_LEFT = 400,
  MEAN_TICKS = 64,
  SHARES = 100, // no one tick may take more of what is spare
};
#define BELIEVED_PAUSE_SECONDS 0.002
#define USABLE_SHARE 0.85

static double slowdown(const TimeBudget *budget) {
  return budget->work > 0 ? fmax(budget->reply / budget->work, 1) : 1;
}

static double unseen_per_tick(const TimeBudget *budget) {
  return fmin(budget->pause, BELIEVED_PAUSE_SECONDS * slowdown(budget) + 2 * budget->queued);
}

void budget_record(TimeBudget *budget, ExchangeTimes times) {
  budget->seen += times.reply;
  budget->slowest = fmax(budget->slowest, times.reply);
  budget->pause += (fmin(times.pause, UPDATE_SECONDS) - budget->pause) / MEAN_TICKS;
  budget->queued += (fmin(times.queued, UPDATE_SECONDS) - budget->queued) / MEAN_TICKS;
  budget->reply += (times.reply - budget->reply) / MEAN_TICKS;
  budget->work += (times.work - budget->work) / MEAN_TICKS;
  budget->unseen += unseen_per_tick(budget);
}

double budget_spare(const TimeBudget *budget, int32_t tick) {
  if (budget->scale == 0) {
    return INFINITY;
  }
  const double reserved = MAX(LONG_MATCH_TICKS - tick, LEAST_TICKS_LEFT) *
                          (unseen_per_tick(budget) + HURRIED_TICK_SECONDS * slowdown(budget));
  const double left = USABLE_SHARE * MATCH_SECONDS * budget->scale - budget->seen - budget->unseen;
  const double spare =
      fmin((left - reserved) / SHARES, UPDATE_SECONDS * budget->scale / 4) / slowdown(budget);
  return spare < HURRIED_TICK_SECONDS ? 0 : spare;
}

void budget_ask_for_prompt_wakes(void) {
#ifdef SYS_sched_setattr
  enum { SHORTEST_SLICE_NANOSECONDS = 100000 };
  // The kernel's sched_attr, which the C library may not declare.
  struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t slice, deadline, period;
  } attributes = {0};
  if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) == 0 &&
      attributes.policy == SCHED_OTHER) {
    attributes.slice = SHORTEST_SLICE_NANOSECONDS;
    syscall(SYS_sched_setattr, 0, &attributes, 0);
  }
#endif
}
