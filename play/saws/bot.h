// The bot: a strategy, and the route that it is following.
#pragma once

#include "play/saws/planner.h"
#include "play/saws/strategy/strategy.h"

typedef enum { STRATEGY_RACE, STRATEGY_PLAIN } StrategyKind;

NameAt strategy_name_at;

typedef struct {
  StrategyKind strategy;
  Plan plan; // for reach_type
} BotSetup;

typedef struct {
  Timetable *timetable;
  int32_t side;
  EvaluationNetwork network;
  Strategy *strategy; // NULL if it plays plainly
  Planner *planner;
  PlannedRoute route;
  Race start;       // that the route was planned for
  int32_t revision; // the timetable's, then
  bool dodging;     // a plain route leads to no coin, as there is none within reach
  int32_t moves, plans[PLAN_SOURCES];
} Bot;

// The bot must stay in place, and the timetable outlive it.
void bot_init(Bot *bot, Timetable *timetable, int32_t side, const BotSetup *setup);
void bot_free(Bot *bot);

// The move for the tick after the frame. It never leads off the floor. The backend may take `spare`
// seconds, and with none it is not asked. The strategy's effort follows them too.
Move bot_move(Bot *bot, const Frame *frame, double spare);
