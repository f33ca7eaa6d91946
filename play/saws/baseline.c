// A style is one rule for choosing a coin. All but `idle` then take an earliest unhurt route.
#include "play/saws/baseline.h"

#include "base/memory.h"

static MoveSet towards_coin(Timetable *timetable, const Race *race, int32_t coin) {
  return timetable_moves_towards(timetable, race->tick, race->me, race->coins[coin]);
}

static bool loses(const Race *race, int32_t coin) {
  return race->theirs[coin] < race->mine[coin];
}

static MoveSet greedy_moves(Timetable *timetable, const Race *race) {
  return towards_coin(timetable, race, nearer_coin(race->mine));
}

static MoveSet racer_moves(Timetable *timetable, const Race *race) {
  const int32_t near = nearer_coin(race->mine), far = 1 - near;
  const bool concedes = loses(race, near) && race->theirs[near] <= race->theirs[far];
  return towards_coin(timetable, race, concedes && race->mine[far] < NO_ARRIVAL ? far : near);
}

static MoveSet spoiler_moves(Timetable *timetable, const Race *race) {
  const int32_t wanted = nearer_coin(race->theirs);
  const int32_t coin = loses(race, wanted) ? 1 - wanted : wanted;
  const bool alone = race->rival == NO_TILE || race->mine[coin] == NO_ARRIVAL;
  return towards_coin(timetable, race, alone ? nearer_coin(race->mine) : coin);
}

static MoveSet camper_moves(Timetable *timetable, const Race *race) {
  const int32_t near = nearer_coin(race->mine);
  if (!loses(race, near) || !loses(race, 1 - near)) {
    return towards_coin(timetable, race, loses(race, near) ? 1 - near : near);
  }
  int32_t centre = saws_tile((Point){SAWS_WIDTH / 2, SAWS_HEIGHT / 2});
  while (!timetable->floor[centre] && centre > 0) {
    centre--;
  }
  return timetable_moves_towards(timetable, race->tick, race->me, centre);
}

static MoveSet idle_moves(Timetable *timetable, const Race *race) {
  return timetable_safe_moves(timetable, race->tick, race->me) & 1U << MOVE_WAIT;
}

static const Style styles[] = {
    {"racer", "goes for its nearer coin, unless the rival is about to take it", racer_moves, false},
    {"greedy", "goes for its nearer coin, whatever the rival does", greedy_moves, false},
    {"spoiler", "goes for the rival's nearer coin whenever it can win it", spoiler_moves, true},
    {"camper", "goes only for coins that it can win, or waits in the middle", camper_moves, true},
    {"idle", "only dodges", idle_moves, false},
};

const Style *style_at(size_t index) {
  return index < COUNT_OF(styles) ? &styles[index] : NULL;
}

Baseline baseline_new(const Style *style, uint64_t seed) {
  Baseline baseline = {style, {seed}, {MOVE_UP, MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT, MOVE_WAIT}};
  random_shuffle(&baseline.random, baseline.preferred, MOVE_COUNT - 1);
  return baseline;
}

Move baseline_move(Baseline *baseline, Timetable *timetable, const Frame *frame, int32_t side) {
  if (frame->tick < 0 || !unit_in_play(&frame->units[side])) {
    return MOVE_WAIT;
  }
  const Race race = race_of(frame, side, timetable);
  MoveSet moves = baseline->style->moves(timetable, &race);
  if (moves == 0) {
    moves = timetable_safe_moves(timetable, race.tick, race.me);
  }
  if (baseline->style->fickle) {
    random_shuffle(&baseline->random, baseline->preferred, MOVE_COUNT);
  }
  for (int32_t i = 0; i < MOVE_COUNT; i++) {
    if (move_set_has(moves, baseline->preferred[i])) {
      return (Move)baseline->preferred[i];
    }
  }
  return MOVE_WAIT;
}
