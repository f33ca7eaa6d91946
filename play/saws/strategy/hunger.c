// A coin is certain if the bot is there no later than a rival could be that walked through saws and
// over gaps. Each allowed move leaves a certain coin certain, so by induction the bot eats in time.
#include "play/saws/strategy/hunger.h"

#include <stdlib.h>

// The bot is hungry with no more time left than these two together.
#define HUNGRY_JOURNEYS 3.0F
#define HUNGRY_TICKS 40
#define STALLED_JOURNEYS 1.5F // without a coin for either

// The moves after which the bot can still be at some coin within that coin's limit.
static MoveSet moves_within(Timetable *timetable, const Race *race, int32_t lives,
                            const int32_t limits[SAWS_COINS]) {
  const Sheet *later = timetable_at(timetable, race->tick + 1);
  const int32_t time_left = MIN(race->my_last_meal - race->tick, NO_ARRIVAL - 1);
  MoveSet moves = 0;
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    const int32_t tile = timetable->next[race->me][move];
    const bool survives = later->safe[tile] || (tile != NO_TILE && later->saws[tile] < lives);
    for (int32_t coin = 0; survives && coin < SAWS_COINS; coin++) {
      const int32_t arrival = race_arrival_via(timetable, race, tile, coin);
      moves |= (MoveSet)(arrival <= MIN(limits[coin], time_left)) << move;
    }
  }
  return moves;
}

static int32_t least_steps(int32_t from, int32_t to) {
  const Point a = saws_point(from), b = saws_point(to);
  return from == NO_TILE ? NO_ARRIVAL : abs(a.x - b.x) + abs(a.y - b.y);
}

int32_t hunger_first_tick(Timetable *timetable, const Race *race) {
  const float pace = timetable_pace(timetable, race->tick);
  return race->my_last_meal - HUNGRY_TICKS - (int32_t)(HUNGRY_JOURNEYS * pace);
}

MoveSet hunger_allows(Timetable *timetable, const Race *race, int32_t lives) {
  const float pace = timetable_pace(timetable, race->tick);
  const int32_t time_left = race->my_last_meal - race->tick;
  if (race->tick < hunger_first_tick(timetable, race)) {
    return ALL_MOVES;
  }
  // A certain coin may wait. One that only saws keep from the rival is fetched at once.
  int32_t limits[SAWS_COINS];
  bool certain = false, first = false;
  for (int32_t coin = 0; coin < SAWS_COINS; coin++) {
    limits[coin] = least_steps(race->rival, race->coins[coin]);
    certain |= race->mine[coin] <= MIN(limits[coin], time_left);
  }
  for (int32_t coin = 0; !certain && coin < SAWS_COINS; coin++) {
    limits[coin] = MIN(race->mine[coin], race->theirs[coin]);
    first |= race->mine[coin] <= MIN(limits[coin], time_left);
  }
  if (certain || first) {
    return moves_within(timetable, race, lives, limits);
  }
  const int32_t nearer = nearer_coin(race->mine);
  const bool stalled =
      (float)race_age(race) > STALLED_JOURNEYS * pace && race->mine[nearer] <= time_left;
  const MoveSet short_cuts = ALL_MOVES & ~timetable_safe_moves(timetable, race->tick, race->me);
  return stalled ? race_moves_towards(timetable, race, nearer) | short_cuts : ALL_MOVES;
}
