// What the rival is likely to do next, judged by what it has done so far in this match.
#pragma once

#include "play/saws/strategy/race.h"

enum { AIM_NEARER, AIM_FARTHER, AIM_NEITHER, AIM_COUNT };
enum { HABIT_SITUATIONS = 3 * 3 * 3 * 2 };

typedef struct {
  float aims[HABIT_SITUATIONS][AIM_COUNT]; // recent sightings, by who leads the race for which coin
  Move preferred[MOVE_COUNT];              // the order in which it picks among equally fast moves
} Habits;

// Knows nothing but that a player tends to go for its nearer coin, unless the other is about to
// take it.
Habits habits_unknown(void);

// Learns from the rival's step to `tile` in the tick after `race`.
void habits_learn(Habits *habits, Timetable *timetable, const Race *race, int32_t tile);

// Where the rival most likely stands after the next tick, given that it goes for a coin.
int32_t habits_racing(const Habits *habits, Timetable *timetable, const Race *race);

typedef struct {
  int32_t count;
  int32_t tiles[AIM_COUNT]; // the likeliest first
  float chances[AIM_COUNT]; // they add up to 1
} Guess;

// The same for every aim that has a fair chance, standing still among them.
void habits_guess(const Habits *habits, Timetable *timetable, const Race *race, Guess *guess);
