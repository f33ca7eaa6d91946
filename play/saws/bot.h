// The bot: a strategy that gives orders, a planner that finds routes, and a watch on the clock.
#pragma once

#include "play/saws/planner.h"
#include "play/saws/strategy/strategy.h"

typedef struct {
  Timetable *timetable;
  int32_t side;
  Judge judge;
  Strategy *strategy;
  Planner *planner;
  Route route;
  int32_t route_tick; // the tick that the route starts from
  int32_t moves, plans[PLAN_SOURCES];
} Bot;

// The bot must stay in place, and the timetable outlive it.
void bot_init(Bot *bot, Timetable *timetable, int32_t side, const Plan *plan);
void bot_free(Bot *bot);

// The generator's limits times `scale`, where 0 lifts them, of which `spent` seconds are gone.
typedef struct {
  double scale, spent;
} Allowance;

// The move for the tick after the frame. It never leads off the floor.
Move bot_move(Bot *bot, const Frame *frame, Allowance allowance);
