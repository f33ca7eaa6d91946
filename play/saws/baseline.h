// Simple bots of different styles, to measure and train against.
#pragma once

#include "base/random.h"
#include "play/saws/strategy/race.h"

typedef struct {
  const char *name;
  // The moves that it is content with, or none for any safe one.
  MoveSet (*moves)(Timetable *timetable, const Race *race);
  bool fickle; // picks among them at random, rather than in an order that it keeps for a match
} Style;

// The table of styles; NULL past its end.
const Style *style_at(size_t index);

// NULL if there is none.
const Style *style_named(const char *name);

typedef struct {
  const Style *style;
  bool fickle; // as the style says, at first
  Random random;
  int32_t preferred[MOVE_COUNT];
} Baseline;

Baseline baseline_new(const Style *style, uint64_t seed);

// The move for the tick after the frame.
Move baseline_move(Baseline *baseline, Timetable *timetable, const Frame *frame, int32_t side);
