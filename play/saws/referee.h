// The rules of a match, exactly as the match generator applies them.
#pragma once

#include "play/saws/frame.h"

#define NO_WINNER (-1)

// What the commands of one reply add up to. Zeroed stands still.
typedef struct {
  Point offset;
  uint16_t crossed; // which of the 3 x 3 tiles around the unit the commands touch
} Step;

// Adds a command. As in the generator, the last one on each axis counts, so two make a diagonal.
Step step_with(Step step, Move move);

typedef struct {
  JavaRandom random;
  bool floor[SAWS_TILES];
  Frame frame;
  int32_t winner; // a side, or NO_WINNER while the match goes on
} SawsGame;

SawsGame game_start(int64_t seed);

// Runs the next tick.
void game_advance(SawsGame *game, const Step steps[SAWS_SIDES]);
