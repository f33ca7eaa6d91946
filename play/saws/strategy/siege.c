// A depth-first search, against the rival's likeliest moves, for any line that lasts until one of
// the two must eat. Most fail within a few ticks, and one that finds a rhythm runs to the end.
#include "play/saws/strategy/siege.h"

#include "play/saws/strategy/hunger.h"

#include <string.h>

enum { SIEGE_ORDER_TICKS = 6 };

void siege_begin(Siege *siege, const Race *race) {
  siege->first_tick = race->tick;
  siege->layers_used = 0;
}

static SiegeLayer *layer_at(Siege *siege, int32_t tick) {
  const int32_t index = tick - siege->first_tick - 1;
  while (siege->layers_used <= index) {
    memset(&siege->layers[siege->layers_used++], 0, sizeof(SiegeLayer));
  }
  return &siege->layers[index];
}

static Race race_after(const Race *race, int32_t me, RivalStep rival) {
  Race next = race_next(race, me, rival.tile);
  next.heading = rival.heading;
  return next;
}

static bool holds_from(Siege *siege, Race race);

// The moves after which the siege holds, or with `any` just one.
static MoveSet holding_moves(Siege *siege, const Race *race, bool any) {
  Timetable *timetable = siege->utility->timetable;
  // A rival that is first at both coins has no cause to turn away.
  const bool leads = race->mine[0] < race->theirs[0] || race->mine[1] < race->theirs[1];
  if (!leads) {
    return 0;
  }
  const RivalStep rival = rival_likeliest_step(siege->model, timetable, race);
  if (race_has_coin(race, rival.tile)) {
    return 0;
  }
  MoveSet left = timetable_safe_moves(timetable, race->tick, race->me) &
                 hunger_allows(timetable, race, siege->utility->lives);
  MoveSet moves = 0;
  for (; left != 0 && !(any && moves != 0); left &= left - 1) {
    const int32_t me = timetable->next[race->me][first_move(left)];
    if (!race_has_coin(race, me) && holds_from(siege, race_after(race, me, rival))) {
      moves |= left & -left;
    }
  }
  return moves;
}

static bool holds_from(Siege *siege, Race race) {
  SiegeLayer *layer = layer_at(siege, race.tick);
  const int32_t pair = race.rival * SAWS_TILES + race.me;
  const uint64_t bit = (uint64_t)1 << pair % 64;
  if ((layer->seen[pair / 64] & bit) != 0 || siege->states_left == 0) {
    return (layer->holds[pair / 64] & bit) != 0;
  }
  siege->states_left--;
  race_measure(&race, siege->utility->timetable);
  // The last tick is for taking a coin, with the rival at neither.
  const bool holds =
      race.tick + 1 < siege->utility->famine_tick
          ? holding_moves(siege, &race, true) != 0
          : race.mine[nearer_coin(race.mine)] == 1 && race.theirs[nearer_coin(race.theirs)] > 1;
  layer->seen[pair / 64] |= bit;
  layer->holds[pair / 64] |= holds ? bit : 0;
  return holds;
}

bool siege_order(Siege *siege, const Race *race, int32_t states, Order *order) {
  Timetable *timetable = siege->utility->timetable;
  if (siege->utility->famine_tick - race->tick <= CLOSING_TICKS) {
    return false;
  }
  siege->states_left = states;
  MoveSet moves = holding_moves(siege, race, false);
  *order = (Order){.openings = moves};
  for (Race next = *race; moves != 0 && order->ticks < SIEGE_ORDER_TICKS; order->ticks++) {
    order->tile = timetable->next[next.me][first_move(moves)];
    next = race_after(&next, order->tile, rival_likeliest_step(siege->model, timetable, &next));
    race_measure(&next, timetable);
    moves = holding_moves(siege, &next, true);
  }
  return order->openings != 0;
}
