// A route is followed for as long as the strategy is content with it.
#include "play/saws/bot.h"

#include "play/saws/plain.h"

#include <string.h>

const char *strategy_name_at(size_t index) {
  static const char *const names[] = {[STRATEGY_RACE] = "race", [STRATEGY_PLAIN] = "plain"};
  return index < COUNT_OF(names) ? names[index] : NULL;
}

void bot_init(Bot *bot, Timetable *timetable, int32_t side, const BotSetup *setup) {
  *bot = (Bot){.timetable = timetable, .side = side, .planner = planner_new(&setup->plan)};
  if (setup->strategy == STRATEGY_RACE) {
    evaluation_load(&bot->network, &trained_weights);
    bot->strategy = strategy_new(timetable, &bot->network, side);
  }
}

void bot_free(Bot *bot) {
  if (bot->planner) {
    planner_free(bot->planner);
  }
  strategy_free(bot->strategy);
}

// The route's next move, or MOVE_COUNT if the route is over or out of reach.
static Move next_move(const Bot *bot, const Race *race) {
  const int32_t done = race->tick - bot->start.tick;
  return done < 0 || done >= bot->route.count
             ? MOVE_COUNT
             : move_between(saws_point(race->me), saws_point(bot->route.tiles[done]));
}

static void follow(Bot *bot, const Race *race, const PlannedRoute *route) {
  bot->route = *route;
  bot->start = *race;
  bot->revision = bot->timetable->revision;
  bot->plans[route->source]++;
}

static Move race_move(Bot *bot, const Frame *frame, const Race *race, double spare) {
  const Order order = strategy_decide(bot->strategy, frame, strategy_effort(spare));
  if (!move_set_has(order.openings, (int32_t)next_move(bot, race))) {
    const PlannedRoute route = planner_route(bot->planner, bot->timetable, race, &order, spare);
    follow(bot, race, &route);
  }
  return bot->route.count > 0 ? next_move(bot, race) : (Move)first_move(order.openings);
}

static Move plain_move(Bot *bot, const Race *race, double spare) {
  const bool news = bot->revision != bot->timetable->revision ||
                    memcmp(race->coins, bot->start.coins, sizeof race->coins) != 0;
  if (news || next_move(bot, race) == MOVE_COUNT) {
    const PlainPlan plan =
        plain_plan(bot->planner, bot->timetable, race, news || !bot->dodging, spare);
    bot->dodging = !plan.to_coin;
    follow(bot, race, &plan.route);
  }
  return bot->route.count > 0 ? next_move(bot, race) : MOVE_WAIT;
}

Move bot_move(Bot *bot, const Frame *frame, double spare) {
  if (frame->tick < 0 || !unit_in_play(&frame->units[bot->side])) {
    return MOVE_WAIT;
  }
  const Race race = race_of(frame, bot->side, bot->timetable);
  bot->moves++;
  return bot->strategy ? race_move(bot, frame, &race, spare) : plain_move(bot, &race, spare);
}
