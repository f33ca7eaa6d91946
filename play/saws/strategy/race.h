// How the race for the two coins stands: the view of it that every bot starts from.
#pragma once

#include "base/memory.h"
#include "play/saws/frame.h"
#include "play/saws/strategy/timetable.h"

#include <stdlib.h>

// What a player was last seen to be after: coin 0, coin 1, or one of these.
enum { HEADING_NEITHER = SAWS_COINS, HEADING_UNKNOWN, HEADINGS };

// One player's view. Places are tiles; a dead rival is at NO_TILE.
typedef struct {
  int32_t tick, me, rival;
  int32_t coins[SAWS_COINS];
  int32_t mine[SAWS_COINS], theirs[SAWS_COINS]; // earliest unhurt arrivals at each coin
  int32_t my_last_meal, their_last_meal;        // the last tick in which each may eat
  int32_t lead;                                 // in points
  int32_t lives;                                // mine
  int32_t heading;                              // the rival's
} Race;

// Works out the arrivals for the places and the tick.
static inline void race_measure(Race *race, Timetable *timetable) {
  const Sheet *sheet = timetable_at(timetable, race->tick);
  for (int32_t coin = 0; coin < SAWS_COINS; coin++) {
    const int32_t tile = race->coins[coin];
    race->mine[coin] = sheet->arrival[race->me][tile];
    race->theirs[coin] = race->rival == NO_TILE ? NO_ARRIVAL : sheet->arrival[race->rival][tile];
  }
}

// The race a tick later, with its arrivals not yet worked out.
static inline Race race_next(const Race *race, int32_t me, int32_t rival) {
  Race next = *race;
  next.tick++;
  next.me = me;
  next.rival = rival;
  return next;
}

// The ticks since either player took a coin.
static inline int32_t race_age(const Race *race) {
  return race->tick + SAWS_STARVATION - MAX(race->my_last_meal, race->their_last_meal);
}

static inline bool race_has_coin(const Race *race, int32_t tile) {
  return tile == race->coins[0] || tile == race->coins[1];
}

// Twice the steps from a tile to the middle of the board.
static inline int32_t remoteness(int32_t tile) {
  const Point at = saws_point(tile), opposite = saws_mirror(at);
  return abs(at.x - opposite.x) + abs(at.y - opposite.y);
}

// Whether the unit is alive and on the board.
static inline bool unit_in_play(const SawsUnit *unit) {
  return unit->lives > 0 && saws_on_board(unit->at);
}

// For a side that is in play, from tick 0 on.
static inline Race race_of(const Frame *frame, int32_t side, Timetable *timetable) {
  enum { LARGEST_LEAD = 1000000 }; // a server may claim any score
  const SawsUnit *rival = &frame->units[1 - side];
  const int32_t lead = frame->units[side].points - rival->points;
  Race race = {.tick = frame->tick,
               .me = saws_tile(frame->units[side].at),
               .rival = unit_in_play(rival) ? saws_tile(rival->at) : NO_TILE,
               .coins = {saws_tile(frame->coins[0]), saws_tile(frame->coins[1])},
               .my_last_meal = frame_last_meal(frame, side),
               .their_last_meal = frame_last_meal(frame, 1 - side),
               .lead = MAX(-LARGEST_LEAD, MIN(lead, LARGEST_LEAD)),
               .lives = frame->units[side].lives,
               .heading = HEADING_UNKNOWN};
  race_measure(&race, timetable);
  return race;
}

// The coin with the earlier arrival; the first if they are level.
static inline int32_t nearer_coin(const int32_t arrivals[SAWS_COINS]) {
  return arrivals[1] < arrivals[0];
}

// The moves that begin an earliest unhurt arrival at the coin.
static inline MoveSet race_moves_towards(Timetable *timetable, const Race *race, int32_t coin) {
  return timetable_moves_towards(timetable, race->tick, race->me, race->coins[coin]);
}

// The ticks from now to the coin, for a player whose next step is to `tile`.
static inline int32_t race_arrival_via(Timetable *timetable, const Race *race, int32_t tile,
                                       int32_t coin) {
  const int32_t goal = race->coins[coin];
  return tile == goal ? 1 : 1 + timetable_at(timetable, race->tick + 1)->arrival[tile][goal];
}
