// One function for each phase of a tick. Saws need no state, as they follow from the tick.
#include "play/saws/referee.h"

#include "base/memory.h"

Step step_with(Step step, Move move) {
  const Point by = move_apply(move, (Point){0, 0});
  step.offset = (Point){by.x != 0 ? by.x : step.offset.x, by.y != 0 ? by.y : step.offset.y};
  step.crossed |= (uint16_t)(1U << ((step.offset.y + 1) * 3 + step.offset.x + 1));
  return step;
}

SawsGame game_start(int64_t seed) {
  SawsGame game = {.random = java_random(seed), .frame.tick = -1, .winner = NO_WINNER};
  game.frame.units[0] = (SawsUnit){.at = {0, 0}, .lives = SAWS_LIVES};
  game.frame.units[1] = (SawsUnit){.at = saws_mirror((Point){0, 0}), .lives = SAWS_LIVES};
  saws_draw_floor(&game.random, game.floor);
  saws_draw_first_coins(&game.random, game.floor, game.frame.coins);
  return game;
}

static bool leaves_floor(const SawsGame *game, Point from, Step step) {
  for (int32_t i = 0; i < 9; i++) {
    const Point at = {from.x + i % 3 - 1, from.y + i / 3 - 1};
    if ((step.crossed >> i & 1) != 0 && !(saws_on_board(at) && game->floor[saws_tile(at)])) {
      return true;
    }
  }
  return false;
}

static void move_units(SawsGame *game, const Step steps[SAWS_SIDES]) {
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    SawsUnit *unit = &game->frame.units[side];
    if (unit->lives == 0) {
      continue;
    }
    if (leaves_floor(game, unit->at, steps[side]) ||
        game->frame.tick > frame_last_meal(&game->frame, side)) {
      unit->lives = 0;
    }
    unit->at = (Point){unit->at.x + steps[side].offset.x, unit->at.y + steps[side].offset.y};
  }
}

static void take_coins(SawsGame *game) {
  Frame *frame = &game->frame;
  for (int32_t coin = 0; coin < SAWS_COINS; coin++) {
    bool taken = false;
    for (int32_t side = 0; side < SAWS_SIDES; side++) {
      if (same_point(frame->units[side].at, frame->coins[coin])) {
        frame->units[side].points++;
        frame->fed[side] = frame->tick;
        taken = true;
      }
    }
    if (taken) {
      const Point others[] = {frame->units[0].at, frame->units[1].at, frame->coins[0],
                              frame->coins[1]};
      frame->coins[coin] = saws_draw_coin(&game->random, game->floor, others, COUNT_OF(others));
    }
  }
}

static void hit_units(Frame *frame) {
  for (int32_t saw = 0; saw < saw_count(frame->tick); saw++) {
    const Point at = saw_scheduled(saw, frame->tick).at;
    for (int32_t side = 0; side < SAWS_SIDES; side++) {
      SawsUnit *unit = &frame->units[side];
      unit->lives -= unit->lives > 0 && same_point(unit->at, at);
    }
  }
}

static int32_t find_winner(SawsGame *game) {
  const SawsUnit *units = game->frame.units;
  if (units[0].lives == 0 && units[1].lives == 0) {
    return units[0].points == units[1].points ? java_random_below(&game->random, SAWS_SIDES)
                                              : units[1].points > units[0].points;
  }
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    if (units[1 - side].lives == 0 && units[side].points >= units[1 - side].points) {
      return side;
    }
  }
  return NO_WINNER;
}

void game_advance(SawsGame *game, const Step steps[SAWS_SIDES]) {
  game->frame.tick++;
  move_units(game, steps);
  take_coins(game);
  hit_units(&game->frame);
  game->winner = find_winner(game);
}
