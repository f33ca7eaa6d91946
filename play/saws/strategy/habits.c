// A step is evidence for every aim that it serves as fast as possible. Sightings are counted by
// situation and fade, so a rival that changes its ways, or only stands about, is soon seen to.
#include "play/saws/strategy/habits.h"

#include <string.h>

#define FADING 0.9F
#define DOUBT 0.15F // the least chance of an aim that is worth following

enum { BEHIND, LEVEL, AHEAD, STANDINGS };

static int32_t standing(int32_t arrival, int32_t other) {
  return LEVEL + (arrival < other) - (arrival > other);
}

static int32_t situation_of(const Race *race) {
  const int32_t near = nearer_coin(race->theirs), far = 1 - near;
  int32_t situation = race->theirs[near] == race->theirs[far];
  situation = situation * STANDINGS + standing(race->mine[near], race->mine[far]);
  situation = situation * STANDINGS + standing(race->theirs[far], race->mine[far]);
  return situation * STANDINGS + standing(race->theirs[near], race->mine[near]);
}

Habits habits_unknown(void) {
  Habits habits;
  for (int32_t situation = 0; situation < HABIT_SITUATIONS; situation++) {
    const bool concedes = situation % STANDINGS == BEHIND &&
                          situation / (STANDINGS * STANDINGS) % STANDINGS != BEHIND;
    habits.aims[situation][AIM_NEARER] = concedes ? 0.3F : 0.7F;
    habits.aims[situation][AIM_FARTHER] = concedes ? 0.7F : 0.3F;
    habits.aims[situation][AIM_NEITHER] = 0.02F;
  }
  for (Move move = 0; move < MOVE_COUNT; move++) {
    habits.preferred[move] = MOVE_COUNT - 1 - move;
  }
  return habits;
}

static MoveSet moves_for(Timetable *timetable, const Race *race, int32_t aim) {
  if (aim == AIM_NEITHER || race->rival == NO_TILE) {
    return 0;
  }
  const int32_t coin = nearer_coin(race->theirs) ^ (aim == AIM_FARTHER);
  return timetable_moves_towards(timetable, race->tick, race->rival, race->coins[coin]);
}

static int32_t likelier_coin(const float aims[AIM_COUNT]) {
  return aims[AIM_FARTHER] > aims[AIM_NEARER] ? AIM_FARTHER : AIM_NEARER;
}

static int32_t likeliest(const float aims[AIM_COUNT]) {
  return aims[AIM_NEITHER] > aims[likelier_coin(aims)] ? AIM_NEITHER : likelier_coin(aims);
}

// Puts the move before all that it was preferred to.
static void promote(Move preferred[MOVE_COUNT], Move move, MoveSet over) {
  int32_t first = 0;
  while (!move_set_has(over, (int32_t)preferred[first])) {
    first++;
  }
  int32_t place = first;
  while (preferred[place] != move) {
    place++;
  }
  memmove(&preferred[first + 1], &preferred[first], (size_t)(place - first) * sizeof(Move));
  preferred[first] = move;
}

void habits_learn(Habits *habits, Timetable *timetable, const Race *race, int32_t tile) {
  const Move move = move_between(saws_point(race->rival), saws_point(tile));
  if (move == MOVE_COUNT || race->theirs[nearer_coin(race->theirs)] == NO_ARRIVAL) {
    return;
  }
  float *aims = habits->aims[situation_of(race)];
  float fits[AIM_COUNT] = {0};
  for (int32_t aim = 0; aim < AIM_NEITHER; aim++) {
    const bool serves = move_set_has(moves_for(timetable, race, aim), (int32_t)move);
    fits[aim] = serves ? aims[aim] + 0.01F : 0;
  }
  fits[AIM_NEITHER] = fits[AIM_NEARER] + fits[AIM_FARTHER] > 0 ? 0 : 1;
  const float total = fits[AIM_NEARER] + fits[AIM_FARTHER] + fits[AIM_NEITHER];
  for (int32_t aim = 0; aim < AIM_COUNT; aim++) {
    aims[aim] = aims[aim] * FADING + fits[aim] / total;
  }
  if (fits[AIM_NEITHER] == 0) {
    promote(habits->preferred, move, moves_for(timetable, race, likeliest(fits)));
  }
}

static int32_t step_for(const Habits *habits, Timetable *timetable, const Race *race, int32_t aim) {
  const MoveSet moves = moves_for(timetable, race, aim);
  for (int32_t i = 0; moves != 0 && i < MOVE_COUNT; i++) {
    if (move_set_has(moves, (int32_t)habits->preferred[i])) {
      return timetable->next[race->rival][habits->preferred[i]];
    }
  }
  return race->rival;
}

int32_t habits_racing(const Habits *habits, Timetable *timetable, const Race *race) {
  return step_for(habits, timetable, race, likelier_coin(habits->aims[situation_of(race)]));
}

void habits_guess(const Habits *habits, Timetable *timetable, const Race *race, Guess *guess) {
  const float *aims = habits->aims[situation_of(race)];
  const float enough = DOUBT * (aims[AIM_NEARER] + aims[AIM_FARTHER] + aims[AIM_NEITHER]);
  float total = 0;
  guess->count = 0;
  for (int32_t i = 0; i < AIM_COUNT; i++) {
    const int32_t aim = (likeliest(aims) + i) % AIM_COUNT;
    if (aims[aim] >= enough) {
      guess->tiles[guess->count] = step_for(habits, timetable, race, aim);
      total += guess->chances[guess->count++] = aims[aim];
    }
  }
  for (int32_t i = 0; i < guess->count; i++) {
    guess->chances[i] /= total;
  }
}
