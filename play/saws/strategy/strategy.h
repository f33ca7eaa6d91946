// Decides where the bot should be, and when. Finding the route there is the planner's work.
#pragma once

#include "play/saws/strategy/order.h"
#include "play/saws/strategy/utility.h"

typedef struct Strategy Strategy;

// For one side of one match. The timetable and the network must outlive it.
Strategy *strategy_new(Timetable *timetable, const EvaluationNetwork *network, int32_t side);
void strategy_free(Strategy *strategy);

// How many states each search may look at in one tick.
typedef struct {
  int32_t states;       // the race is searched narrowly after this many
  int32_t siege_states; // with none, no siege is laid
} StrategyEffort;

// What fits well into that many seconds, which may be 0 or INFINITY. It is never less than a
// millisecond's worth.
StrategyEffort strategy_effort(double seconds);

// To be called after every tick in which the side is in play.
// The order has at least one opening.
Order strategy_decide(Strategy *strategy, const Frame *frame, StrategyEffort effort);

// As of the last decision.
const Utility *strategy_utility(const Strategy *strategy);
