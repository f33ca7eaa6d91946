// What the rival is likely to do next, learned from what it has done so far in this match.
#pragma once

#include "play/saws/strategy/race.h"

// A cue is one way to sort steps into a few cases, such as by who would then be first at each coin.
enum { RIVAL_CUES = 11, CUE_CASES = 81 };

typedef struct {
  float weights[RIVAL_CUES][CUE_CASES];
  float evidence[RIVAL_CUES][CUE_CASES]; // the more there is, the less a weight moves
  Move preferred[MOVE_COUNT];            // the order in which it picks among equally fast moves
} RivalModel;

// Knows only that a player tends to go for a coin, and for its nearer one unless that is lost.
void rival_model_init(RivalModel *model);

// Learns from the rival's step to `tile` in the tick after `race`, and returns its heading.
int32_t rival_learn(RivalModel *model, Timetable *timetable, const Race *race, int32_t tile);

typedef struct {
  uint8_t tile, heading; // after the next tick
} RivalStep;

typedef struct {
  int32_t count;
  RivalStep steps[MOVE_COUNT]; // the likeliest first
  float chances[MOVE_COUNT];   // they add up to 1
} Forecast;

// Leaves out the steps whose chance is no more than `doubt` times that of the likeliest.
void rival_forecast(const RivalModel *model, Timetable *timetable, const Race *race, float doubt,
                    Forecast *forecast);

RivalStep rival_likeliest_step(const RivalModel *model, Timetable *timetable, const Race *race);

enum { WIDEST_MARGIN = 4, MARGINS = WIDEST_MARGIN + 2, RIVAL_VIEWS = MARGINS * MARGINS * 3 };

// The ticks by which the rival is ahead at a coin, as far as the model tells them apart.
static inline int32_t rival_margin(const Race *race, int32_t coin) {
  return MAX(-1, MIN(race->mine[coin] - race->theirs[coin], WIDEST_MARGIN));
}

// Numbers all that the model sees of the bot's tile. Races that differ only in that tile, and have
// the same view, have the same forecast.
static inline int32_t rival_view(const Race *race) {
  const int32_t nearer = (race->mine[0] >= race->mine[1]) + (race->mine[0] > race->mine[1]);
  return (nearer * MARGINS + rival_margin(race, 0) + 1) * MARGINS + rival_margin(race, 1) + 1;
}
