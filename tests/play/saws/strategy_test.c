#include "base/memory.h"
#include "base/output.h"
#include "play/saws/baseline.h"
#include "play/saws/referee.h"
#include "play/saws/strategy/strategy.h"
#include "tests/unit.h"

#include <string.h>

// The earliest arrivals from a tile, by walking forwards over the tiles that are called safe.
static void walk(Timetable *timetable, int32_t tick, int32_t from, int32_t ticks,
                 int32_t *arrival) {
  bool here[TILE_ROW] = {0};
  here[from] = true;
  for (int32_t step = 1; step <= ticks; step++) {
    bool next[TILE_ROW] = {0};
    for (int32_t i = 0; i < SAWS_TILES * MOVE_COUNT; i++) {
      const int32_t to = timetable->next[i / MOVE_COUNT][i % MOVE_COUNT];
      if (here[i / MOVE_COUNT] && timetable_at(timetable, tick + step)->safe[to]) {
        next[to] = true;
        arrival[to] = arrival[to] == 0 ? step : arrival[to];
      }
    }
    memcpy(here, next, sizeof here);
  }
}

TEST(the_timetable_agrees_with_a_walk_and_with_the_saws) {
  enum { TICKS = 56 };
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(6); i++) {
    const Game game = game_start(i);
    Timetable *timetable = timetable_new(game.floor);
    const int32_t tick = random_below(&random, 4000), from = random_below(&random, SAWS_TILES);
    int32_t arrival[TILE_ROW] = {0};
    walk(timetable, tick, from, TICKS, arrival);
    const Sheet *sheet = timetable_at(timetable, tick);
    for (int32_t to = 0; to < SAWS_TILES; to++) {
      assert_int_equal(sheet->arrival[from][to] > TICKS ? 0 : sheet->arrival[from][to],
                       arrival[to]);
      assert_true(!sheet->safe[to] || timetable_safe_moves(timetable, tick, to) != 0);
    }
    for (int32_t saw = 0; saw < saw_count(tick); saw++) {
      assert_false(sheet->safe[saws_tile(saw_scheduled(saw, tick).at)]);
    }
    memory_free(timetable);
  }
}

// Plays the strategy on side 0, taking its first opening, until the match ends or the tick comes.
static void play(Game *game, const char *opponent, int32_t last_tick) {
  size_t index = 0;
  while (strcmp(style_at(index)->name, opponent) != 0) {
    index++;
  }
  Baseline baseline = baseline_new(style_at(index), game->random.state);
  Timetable *timetable = timetable_new(game->floor);
  Judge judge;
  judge_load(&judge, &trained_weights);
  Strategy *strategy = strategy_new(timetable, &judge, 0);
  while (game->winner == NO_WINNER && game->frame.tick < last_tick) {
    Step steps[SAWS_SIDES] = {0};
    if (game->frame.tick >= 0 && game->frame.units[0].lives > 0) {
      const Order order = strategy_decide(strategy, &game->frame, false);
      steps[0] = step_with(steps[0], (Move)first_move(order.openings));
    }
    steps[1] = step_with(steps[1], baseline_move(&baseline, timetable, &game->frame, 1));
    game_advance(game, steps);
  }
  strategy_free(strategy);
  memory_free(timetable);
}

// A game on a floor without gaps, in which both have just eaten.
static Game staged(int32_t tick, Point me, Point rival, Point coin, Point other_coin) {
  Game game = game_start(1);
  memset(game.floor, true, sizeof game.floor);
  game.frame = (Frame){.tick = tick,
                       .units = {{me, 0, SAWS_LIVES}, {rival, 0, SAWS_LIVES}},
                       .fed = {tick, tick},
                       .coins = {coin, other_coin}};
  return game;
}

TEST(concedes_a_lost_coin_and_takes_the_other) {
  Game game = staged(0, (Point){9, 9}, (Point){2, 8}, (Point){4, 9}, (Point){9, 2});
  play(&game, "greedy", 3);
  assert_true(game.frame.units[0].at.y < 9 && game.frame.units[0].at.x >= 8);
}

TEST(takes_the_contested_coin_first_to_win_both) {
  Game game = staged(0, (Point){3, 8}, (Point){12, 8}, (Point){7, 8}, (Point){0, 8});
  play(&game, "greedy", 4);
  assert_true(same_point(game.frame.units[0].at, (Point){7, 8}));
}

// The first saw is at (7,2) after tick 382, and others follow it later.
static Game behind_a_saw(void) {
  return staged(381, (Point){6, 2}, (Point){19, 10}, (Point){8, 2}, (Point){0, 10});
}

TEST(spends_a_life_rather_than_starve_and_not_otherwise) {
  Game fed = behind_a_saw(), hungry = fed;
  play(&fed, "greedy", 390);
  assert_int_equal(fed.frame.units[0].lives, SAWS_LIVES);
  hungry.frame.fed[0] = 383 - SAWS_STARVATION;
  play(&hungry, "greedy", 390);
  assert_int_equal(hungry.frame.units[0].lives, SAWS_LIVES - 1);
  assert_true(hungry.frame.units[0].points > 0);
}

TEST(catches_up_with_a_dead_rival) {
  Game game = behind_a_saw();
  game.frame.units[1].lives = 0;
  game.frame.units[1].points = 9;
  play(&game, "idle", 600);
  assert_int_equal(game.winner, 0);
}

TEST(starves_a_predictable_rival_when_far_behind) {
  int32_t starved = 0;
  const int32_t matches = test_scaled(4);
  for (int32_t seed = 0; seed < matches; seed++) {
    Game game = game_start(seed);
    game.frame.units[1].points = 20;
    play(&game, "racer", 1500);
    assert_true(game.frame.units[0].lives > 0);
    starved += game.winner == 0;
  }
  assert_true(2 * starved >= matches);
}

// Level on points and fed in the same tick, where the rival can score in the tick of its death.
TEST(does_not_count_on_a_dying_rival_to_miss_its_coin) {
  Game game = staged(200, (Point){17, 1}, (Point){2, 9}, (Point){18, 1}, (Point){0, 9});
  game.frame.fed[0] = game.frame.fed[1] = 1;
  play(&game, "greedy", 202);
  assert_int_equal(game.winner, 0);
  assert_true(game.frame.units[0].lives > 0);
}

TEST(the_weights_are_as_training_writes_them) {
  Judge judge;
  judge_load(&judge, &trained_weights);
  Capture written;
  capture_open(&written);
  judge_write_source(&judge, written.stream);
  capture_close(&written);
  Source stored;
  assert_true(source_read(&stored, "play/saws/strategy/weights.c", &(Error){0}));
  assert_true(strcmp(written.text, stored.bytes) == 0);
  source_free(&stored);
  memory_free(written.text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_timetable_agrees_with_a_walk_and_with_the_saws),
      cmocka_unit_test(concedes_a_lost_coin_and_takes_the_other),
      cmocka_unit_test(takes_the_contested_coin_first_to_win_both),
      cmocka_unit_test(spends_a_life_rather_than_starve_and_not_otherwise),
      cmocka_unit_test(catches_up_with_a_dead_rival),
      cmocka_unit_test(starves_a_predictable_rival_when_far_behind),
      cmocka_unit_test(does_not_count_on_a_dying_rival_to_miss_its_coin),
      cmocka_unit_test(the_weights_are_as_training_writes_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
