// A depth-first search, against the rival's likeliest moves, for any line that lasts until one of
// the two must eat. Most fail within a few ticks, and one that finds a rhythm runs to the end.
#include "play/saws/strategy/siege.h"

#include <string.h>

enum { MAX_EFFORT = 100000, SIEGE_ORDER_TICKS = 6 };

void siege_begin(Siege *siege, const Race *race) {
  siege->first_tick = race->tick;
  memset(siege->layers_used, 0, sizeof siege->layers_used);
}

static SiegeLayer *layer_at(Siege *siege, int32_t tick, int32_t spare) {
  const int32_t index = tick - siege->first_tick - 1;
  while (siege->layers_used[spare] <= index) {
    memset(&siege->layers[spare][siege->layers_used[spare]++], 0, sizeof(SiegeLayer));
  }
  return &siege->layers[spare][index];
}

static bool holds_after(Siege *siege, const Race *before, int32_t me, int32_t rival, int32_t spare);

// The moves after which the siege holds, or with `any` just one. Safe moves are tried first.
static MoveSet holding_moves(Siege *siege, const Race *race, int32_t spare, bool any) {
  Timetable *timetable = siege->stakes->timetable;
  const int32_t rival = habits_racing(siege->habits, timetable, race);
  const Sheet *later = timetable_at(timetable, race->tick + 1);
  // A rival that is first at both coins has no cause to turn away.
  const bool leads = race->mine[0] < race->theirs[0] || race->mine[1] < race->theirs[1];
  MoveSet moves = 0;
  for (int32_t hits = 0; hits <= spare && moves == 0 && leads && !race_has_coin(race, rival);
       hits++) {
    for (int32_t move = 0; move < MOVE_COUNT && !(any && moves != 0); move++) {
      const int32_t me = timetable->next[race->me][move];
      const bool fits = hits == 0 ? later->safe[me] : later->saws[me] == hits;
      if (fits && !race_has_coin(race, me) && holds_after(siege, race, me, rival, spare - hits)) {
        moves |= 1U << move;
      }
    }
  }
  return moves;
}

static bool holds_after(Siege *siege, const Race *before, int32_t me, int32_t rival,
                        int32_t spare) {
  SiegeLayer *layer = layer_at(siege, before->tick + 1, spare);
  const int32_t pair = rival * SAWS_TILES + me;
  const uint64_t bit = (uint64_t)1 << pair % 64;
  if ((layer->seen[pair / 64] & bit) != 0 || siege->effort == MAX_EFFORT) {
    return (layer->holds[pair / 64] & bit) != 0;
  }
  siege->effort++;
  Race race = race_next(before, me, rival);
  race_measure(&race, siege->stakes->timetable);
  // The last tick is for taking a coin, with the rival at neither.
  const bool holds =
      race.tick + 1 < siege->stakes->famine_tick
          ? holding_moves(siege, &race, spare, true) != 0
          : race.mine[nearer_coin(race.mine)] == 1 && race.theirs[nearer_coin(race.theirs)] > 1;
  layer->seen[pair / 64] |= bit;
  layer->holds[pair / 64] |= holds ? bit : 0;
  return holds;
}

bool siege_order(Siege *siege, const Race *race, int32_t spare, Order *order) {
  Timetable *timetable = siege->stakes->timetable;
  if (siege->stakes->famine_tick - race->tick <= CLOSING_TICKS) {
    return false;
  }
  siege->effort = 0;
  MoveSet moves = holding_moves(siege, race, spare, false);
  *order = (Order){.openings = moves};
  for (Race next = *race; moves != 0; moves = holding_moves(siege, &next, spare, true)) {
    order->tile = timetable->next[next.me][first_move(moves)];
    next = race_next(&next, order->tile, habits_racing(siege->habits, timetable, &next));
    race_measure(&next, timetable);
    if (++order->ticks == SIEGE_ORDER_TICKS || !timetable_at(timetable, next.tick)->safe[next.me]) {
      break;
    }
  }
  return order->openings != 0;
}
