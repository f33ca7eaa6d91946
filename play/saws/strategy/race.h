// How the race for the two coins stands: the view of it that every bot starts from.
#pragma once

#include "play/saws/frame.h"
#include "play/saws/strategy/timetable.h"

// One player's view. Places are tiles; a dead rival is at NO_TILE.
typedef struct {
  int32_t tick, me, rival;
  int32_t coins[SAWS_COINS];
  int32_t mine[SAWS_COINS], theirs[SAWS_COINS]; // earliest unhurt arrivals at each coin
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
  return (Race){
      .tick = race->tick + 1, .me = me, .rival = rival, .coins = {race->coins[0], race->coins[1]}};
}

static inline bool race_has_coin(const Race *race, int32_t tile) {
  return tile == race->coins[0] || tile == race->coins[1];
}

// Whether the unit is alive and on the board.
static inline bool unit_in_play(const SawsUnit *unit) {
  return unit->lives > 0 && saws_on_board(unit->at);
}

// For a side that is in play, from tick 0 on.
static inline Race race_of(const Frame *frame, int32_t side, Timetable *timetable) {
  const SawsUnit *rival = &frame->units[1 - side];
  Race race = {.tick = frame->tick,
               .me = saws_tile(frame->units[side].at),
               .rival = unit_in_play(rival) ? saws_tile(rival->at) : NO_TILE,
               .coins = {saws_tile(frame->coins[0]), saws_tile(frame->coins[1])}};
  race_measure(&race, timetable);
  return race;
}

// The coin with the earlier arrival; the first if they are level.
static inline int32_t nearer_coin(const int32_t arrivals[SAWS_COINS]) {
  return arrivals[1] < arrivals[0];
}
