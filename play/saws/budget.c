// The server's clock also runs while a message waits for the bot, and a reply for the server. Both
// waits lie in the pause between a reply and the next message, so the pause bounds them. But it
// holds the rival's thinking too, so a long pause is believed only as far as the bot's own wait,
// which the kernel measures, shows that the machine is loaded.
#include "play/saws/budget.h"

#include "base/memory.h"
#include "play/saws/net/protocol.h"

#include <math.h>

enum {
  LONG_MATCH_TICKS = 3400, // few last longer
  LEAST_TICKS_LEFT = 400,
  MEAN_TICKS = 64,
  SHARES = 100, // no one tick may take more of what is spare
};
#define BELIEVED_PAUSE_SECONDS 0.002
#define USABLE_SHARE 0.85

static double unseen_per_tick(const TimeBudget *budget) {
  return fmin(budget->pause, BELIEVED_PAUSE_SECONDS + 2 * budget->queued);
}

void budget_record(TimeBudget *budget, ExchangeTimes times) {
  budget->seen += times.reply;
  budget->slowest = fmax(budget->slowest, times.reply);
  budget->pause += (fmin(times.pause, UPDATE_SECONDS) - budget->pause) / MEAN_TICKS;
  budget->queued += (fmin(times.queued, UPDATE_SECONDS) - budget->queued) / MEAN_TICKS;
  budget->unseen += unseen_per_tick(budget);
}

double budget_spare(const TimeBudget *budget, int32_t tick) {
  if (budget->scale == 0) {
    return INFINITY;
  }
  const double reserved = MAX(LONG_MATCH_TICKS - tick, LEAST_TICKS_LEFT) *
                          (unseen_per_tick(budget) + HURRIED_TICK_SECONDS);
  const double left = USABLE_SHARE * MATCH_SECONDS * budget->scale - budget->seen - budget->unseen;
  const double spare = fmin((left - reserved) / SHARES, UPDATE_SECONDS * budget->scale / 4);
  return spare < HURRIED_TICK_SECONDS ? 0 : spare;
}
