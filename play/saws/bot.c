// A route is followed for as long as its next step is one that the strategy is content with.
// Only time that the rest of the longest match cannot need is spent on the solver or a wide search.
#include "play/saws/bot.h"

#include "base/memory.h"
#include "play/saws/net/protocol.h"

#include <math.h>

#define LONGEST_MATCH_TICKS 4400
#define SECONDS_PER_HURRIED_TICK 0.0005
// The generator also counts transport, which the bot cannot see.
#define SECONDS_PER_TRANSPORT 0.0005
#define USABLE_SHARE 0.85

void bot_init(Bot *bot, Timetable *timetable, int32_t side, const Plan *plan) {
  *bot = (Bot){.timetable = timetable, .side = side, .planner = planner_new(plan)};
  judge_load(&bot->judge, &trained_weights);
  bot->strategy = strategy_new(timetable, &bot->judge, side);
}

void bot_free(Bot *bot) {
  if (bot->planner) {
    planner_free(bot->planner);
  }
  strategy_free(bot->strategy);
}

// The seconds that this tick may take beyond the least; 0 or less if there are none to spare.
static double spare_seconds(Allowance allowance, int32_t tick) {
  enum { SHARES = 100 }; // no one tick may take more of what is left
  if (allowance.scale == 0) {
    return INFINITY;
  }
  const double reserved = MAX(tick, LONGEST_MATCH_TICKS) * SECONDS_PER_TRANSPORT +
                          MAX(0, LONGEST_MATCH_TICKS - tick) * SECONDS_PER_HURRIED_TICK;
  const double left = USABLE_SHARE * MATCH_SECONDS * allowance.scale - allowance.spent - reserved;
  return fmin(left / SHARES, UPDATE_SECONDS * allowance.scale / 4);
}

// The route's next move if the order allows it, and otherwise MOVE_COUNT.
static Move next_move(const Bot *bot, const Race *race, const Order *order) {
  const int32_t done = race->tick - bot->route_tick;
  if (done < 0 || done >= bot->route.count) {
    return MOVE_COUNT;
  }
  const Move move = move_between(saws_point(race->me), saws_point(bot->route.tiles[done]));
  return move_set_has(order->openings, (int32_t)move) ? move : MOVE_COUNT;
}

Move bot_move(Bot *bot, const Frame *frame, Allowance allowance) {
  if (frame->tick < 0 || !unit_in_play(&frame->units[bot->side])) {
    return MOVE_WAIT;
  }
  const double spare = spare_seconds(allowance, frame->tick);
  const Order order = strategy_decide(bot->strategy, frame, spare < SECONDS_PER_HURRIED_TICK);
  const Race race = race_of(frame, bot->side, bot->timetable);
  if (next_move(bot, &race, &order) == MOVE_COUNT) {
    bot->route = planner_route(bot->planner, bot->timetable, &race, &order,
                               spare < SECONDS_PER_HURRIED_TICK ? 0 : spare);
    bot->route_tick = race.tick;
    bot->plans[bot->route.source]++;
  }
  bot->moves++;
  const Move move = next_move(bot, &race, &order);
  return move == MOVE_COUNT ? (Move)first_move(order.openings) : move;
}
