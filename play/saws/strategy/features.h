// A lull is the moment after a coin is taken and before the next one shows. Its features say how
// both players stand towards the coin that is left, and towards all the tiles where the next may
// appear.
#pragma once

#include "play/saws/strategy/timetable.h"

enum { FEATURE_COUNT = 50 };

typedef struct {
  float at[FEATURE_COUNT]; // each roughly from -1 to 2
} Features;

typedef struct {
  // For each tile of a unit or a coin, where a new coin may appear: 0xff there, and 0 elsewhere.
  uint8_t beside[SAWS_TILES][TILE_ROW];
  uint8_t remoteness[TILE_ROW]; // how far a tile lies from the middle of the board
} Spawns;

void spawns_init(Spawns *spawns, const bool floor[SAWS_TILES]);

typedef struct {
  int32_t tick, me, rival, coin; // tiles; `coin` is the one that is left
} Lull;

// Times are measured in units of `pace`.
Features features_of(const Spawns *spawns, Timetable *timetable, Lull lull, float pace);

// The same once the new coin is known. Their mean over its tiles is features_of().
Features features_given(const Spawns *spawns, Timetable *timetable, Lull lull, float pace,
                        int32_t new_coin);

// The chances that one player, but not the other, is in want once the new coin has appeared.
typedef struct {
  float beaten;  // it cannot be first at either coin in the time that it has left
  float cut_off; // it cannot even reach one
} Famine;

typedef struct {
  Famine mine, theirs;
  float both; // the chance that neither can reach a coin, so that no other ever appears
} Famines;

// The rival may be NO_TILE.
Famines lull_famines(const Spawns *spawns, Timetable *timetable, Lull lull, int32_t my_time,
                     int32_t their_time);

// The mean time that `me` needs to the nearer of the two coins.
float lull_next_coin(const Spawns *spawns, Timetable *timetable, Lull lull);
