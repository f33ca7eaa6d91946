// What the rival is likely to do next, learned from what it has done so far in this match.
#pragma once

#include "play/saws/strategy/race.h"

// In each tick the rival goes for the coin that is nearer to it, or for the other, or waits.
enum { AIM_NEARER, AIM_FARTHER, AIM_NEITHER, AIM_COUNT };

// A cue is one way to sort races into a few cases, such as by who would be first at each coin.
enum { RIVAL_CUES = 6, CUE_CASES = 216 };

typedef struct {
  float weights[RIVAL_CUES][CUE_CASES][AIM_COUNT];
  Move preferred[MOVE_COUNT]; // the order in which it picks among equally fast moves
} RivalModel;

// Knows only that a player tends to go for its nearer coin, unless the other is about to take it.
void rival_model_init(RivalModel *model);

// Learns from the rival's step to `tile` in the tick after `race`, and returns its heading.
int32_t rival_learn(RivalModel *model, Timetable *timetable, const Race *race, int32_t tile);

typedef struct {
  uint8_t tile, heading; // after the next tick
} RivalStep;

RivalStep rival_likeliest_step(const RivalModel *model, Timetable *timetable, const Race *race);

typedef struct {
  int32_t count;
  RivalStep steps[AIM_COUNT]; // the likeliest first
  float chances[AIM_COUNT];   // they add up to 1
} Forecast;

// A step for every aim that has a fair chance.
void rival_forecast(const RivalModel *model, Timetable *timetable, const Race *race,
                    Forecast *forecast);
