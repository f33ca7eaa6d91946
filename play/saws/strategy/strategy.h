// Decides where the bot should be, and when. Finding the route there is the planner's work.
#pragma once

#include "play/saws/strategy/judge.h"
#include "play/saws/strategy/race.h"

enum { ORDER_MAX_TICKS = 24 };

typedef struct {
  int32_t tile, ticks; // be on this tile in this many ticks, even if a saw is there too
  MoveSet openings;    // the first moves that give nothing away in the race; never none
  float value;         // the lead in coins that the position is worth
} Order;

typedef struct Strategy Strategy;

// For one side of one match. The timetable and the judge must outlive it.
Strategy *strategy_new(Timetable *timetable, const Judge *judge, int32_t side);
void strategy_free(Strategy *strategy);

// To be called after every tick in which the side is in play. In a hurry, it looks at few lines.
Order strategy_decide(Strategy *strategy, const Frame *frame, bool hurry);
