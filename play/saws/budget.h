// The bot's account of the 15 s that it has for all its replies.
#pragma once

#include <stdint.h>

// What the least effort for one tick takes, with reading the message.
#define HURRIED_TICK_SECONDS 0.0006

// All in seconds. Zeroed, it knows no limit.
typedef struct {
  double scale;         // of the generator's limits; 0 lifts them
  double seen, slowest; // from reading a message to sending its reply
  double unseen;        // an estimate of what the server counts beside that
  double pause, queued; // recent means, as in ExchangeTimes
} TimeBudget;

typedef struct {
  double pause;  // from sending the last reply to reading this message
  double queued; // the part of that in which the message had arrived, and the bot was not run
  double reply;  // from reading it to sending its reply
} ExchangeTimes;

void budget_record(TimeBudget *budget, ExchangeTimes times);

// The seconds that this tick may take beyond the least: 0 if there are none to spare, and INFINITY
// without limits.
double budget_spare(const TimeBudget *budget, int32_t tick);
