// Decides where the bot should be, and when. Finding the route there is the planner's work.
#pragma once

#include "play/saws/strategy/order.h"
#include "play/saws/strategy/utility.h"

typedef struct Strategy Strategy;

// For one side of one match. The timetable and the network must outlive it.
Strategy *strategy_new(Timetable *timetable, const EvaluationNetwork *network, int32_t side);
void strategy_free(Strategy *strategy);

typedef struct {
  int32_t states; // the search is narrow after this many
  bool sieges;    // whether to look for one
} StrategyEffort;

// A siege saves time too, since it ends the match.
#define HURRIED_EFFORT ((StrategyEffort){.states = 300, .sieges = true})
#define FULL_EFFORT ((StrategyEffort){.states = 20000, .sieges = true})

// To be called after every tick in which the side is in play.
// The order has at least one opening.
Order strategy_decide(Strategy *strategy, const Frame *frame, StrategyEffort effort);

// As of the last decision.
const Utility *strategy_utility(const Strategy *strategy);
