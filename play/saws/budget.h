// The bot's account of the 15 s that it has for all its replies.
#pragma once

#include <stdint.h>

// What the least effort for one tick takes, with reading the message, on a core of its own.
#define HURRIED_TICK_SECONDS 0.0004

// All in seconds. Zeroed, it knows no limit.
typedef struct {
  double scale;                      // of the generator's limits; 0 lifts them
  double seen, slowest;              // from reading a message to sending its reply
  double unseen;                     // an estimate of what the server counts beside that
  double pause, queued, reply, work; // recent means, as in ExchangeTimes
} TimeBudget;

typedef struct {
  double pause;  // from sending the last reply to reading this message
  double queued; // the part of that in which the message had arrived, and the bot was not run
  double reply;  // from reading it to sending its reply
  double work;   // the processor time that the bot got in that
} ExchangeTimes;

void budget_record(TimeBudget *budget, ExchangeTimes times);

// The seconds of work that this tick may take beyond the least: 0 if there are none to spare, and
// INFINITY without limits.
double budget_spare(const TimeBudget *budget, int32_t tick);

// Asks for short time slices for this thread. Linux, from 6.12 on, then runs it sooner when a
// message wakes it, though for no larger share of the processor. Elsewhere this has no effect.
void budget_ask_for_prompt_wakes(void);
