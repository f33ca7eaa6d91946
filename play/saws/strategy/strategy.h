// Decides where the bot should be, and when. Finding the route there is the planner's work.
#pragma once

#include "play/saws/strategy/order.h"
#include "play/saws/strategy/stakes.h"

typedef struct Strategy Strategy;

// For one side of one match. The timetable and the judge must outlive it.
Strategy *strategy_new(Timetable *timetable, const Judge *judge, int32_t side);
void strategy_free(Strategy *strategy);

// To be called after every tick in which the side is in play. In a hurry, it looks at few lines.
// The order has at least one opening.
Order strategy_decide(Strategy *strategy, const Frame *frame, bool hurry);

// As of the last decision.
const Stakes *strategy_stakes(const Strategy *strategy);
