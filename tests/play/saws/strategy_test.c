#include "base/memory.h"
#include "base/output.h"
#include "play/saws/baseline.h"
#include "play/saws/referee.h"
#include "play/saws/strategy/hunger.h"
#include "play/saws/strategy/rival_model.h"
#include "play/saws/strategy/strategy.h"
#include "tests/unit.h"

#include <math.h>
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
    const SawsGame game = game_start(i);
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
static void play(SawsGame *game, const char *opponent, int32_t last_tick) {
  Baseline baseline = baseline_new(style_named(opponent), game->random.state);
  Timetable *timetable = timetable_new(game->floor);
  EvaluationNetwork network;
  evaluation_load(&network, &trained_weights);
  Strategy *strategy = strategy_new(timetable, &network, 0);
  while (game->winner == NO_WINNER && game->frame.tick < last_tick) {
    Step steps[SAWS_SIDES] = {0};
    if (game->frame.tick >= 0 && game->frame.units[0].lives > 0) {
      const Order order = strategy_decide(strategy, &game->frame, strategy_effort(INFINITY));
      steps[0] = step_with(steps[0], (Move)first_move(order.openings));
    }
    steps[1] = step_with(steps[1], baseline_move(&baseline, timetable, &game->frame, 1));
    game_advance(game, steps);
  }
  strategy_free(strategy);
  memory_free(timetable);
}

// A game on a floor without gaps, in which both have just eaten.
static SawsGame staged(int32_t tick, Point me, Point rival, Point coin, Point other_coin) {
  SawsGame game = game_start(1);
  memset(game.floor, true, sizeof game.floor);
  game.frame = (Frame){.tick = tick,
                       .units = {{me, 0, SAWS_LIVES}, {rival, 0, SAWS_LIVES}},
                       .fed = {tick, tick},
                       .coins = {coin, other_coin}};
  return game;
}

TEST(concedes_a_lost_coin_and_takes_the_other) {
  SawsGame game = staged(0, (Point){9, 9}, (Point){2, 8}, (Point){4, 9}, (Point){9, 2});
  play(&game, "greedy", 3);
  assert_true(game.frame.units[0].at.y < 9 && game.frame.units[0].at.x >= 8);
}

TEST(takes_the_contested_coin_first_to_win_both) {
  SawsGame game = staged(0, (Point){3, 8}, (Point){12, 8}, (Point){7, 8}, (Point){0, 8});
  play(&game, "greedy", 4);
  assert_true(same_point(game.frame.units[0].at, (Point){7, 8}));
}

// The first saw is at (7,2) after tick 382, and others follow it later.
static SawsGame behind_a_saw(void) {
  return staged(381, (Point){6, 2}, (Point){19, 10}, (Point){8, 2}, (Point){0, 10});
}

TEST(spends_a_life_rather_than_starve_and_not_otherwise) {
  SawsGame fed = behind_a_saw(), hungry = fed;
  play(&fed, "greedy", 390);
  assert_int_equal(fed.frame.units[0].lives, SAWS_LIVES);
  hungry.frame.fed[0] = 383 - SAWS_STARVATION;
  play(&hungry, "greedy", 390);
  assert_int_equal(hungry.frame.units[0].lives, SAWS_LIVES - 1);
  assert_true(hungry.frame.units[0].points > 0);
}

TEST(catches_up_with_a_dead_rival) {
  SawsGame game = behind_a_saw();
  game.frame.units[1].lives = 0;
  game.frame.units[1].points = 9;
  play(&game, "idle", 600);
  assert_int_equal(game.winner, 0);
}

TEST(starves_a_predictable_rival) {
  int32_t starved = 0;
  const int32_t matches = test_scaled(4);
  for (int32_t seed = 0; seed < matches; seed++) {
    SawsGame game = game_start(seed);
    game.frame.units[1].points = 20;
    play(&game, "racer", 1500);
    assert_true(game.frame.units[0].lives > 0);
    starved += game.winner == 0;
  }
  assert_true(2 * starved >= matches);
}

// Level on points and fed in the same tick, where the rival can score in the tick of its death.
TEST(does_not_count_on_a_dying_rival_to_miss_its_coin) {
  SawsGame game = staged(200, (Point){17, 1}, (Point){2, 9}, (Point){18, 1}, (Point){0, 9});
  game.frame.fed[0] = game.frame.fed[1] = 1;
  play(&game, "greedy", 202);
  assert_int_equal(game.winner, 0);
  assert_true(game.frame.units[0].lives > 0);
}

TEST(keeps_eating_against_rivals_that_wait) {
  const char *const rivals[] = {"sitter", "shadow", "poacher", "switcher"};
  for (int32_t i = 0; i < test_scaled(4); i++) {
    SawsGame game = game_start(i);
    play(&game, rivals[i % 4], 600);
    assert_true(game.winner == 0 ||
                (game.frame.units[0].lives > 0 && game.frame.units[0].points > 25));
  }
}

// These answer the bot's moves, and punish one that expects them to run straight or to concede.
TEST(outscores_rivals_that_mark_it) {
  for (int32_t i = 0; i < 2; i++) {
    SawsGame game = game_start(i);
    play(&game, i == 0 ? "feinter" : "leech", 600);
    const SawsUnit *units = game.frame.units;
    assert_true(game.winner == 0 || (units[0].lives > 0 && units[0].points >= units[1].points + 5));
  }
}

// The bot is about to die, four points ahead of a rival that is walled in.
TEST(a_dying_leader_gives_a_cut_off_rival_no_new_coin) {
  SawsGame game = staged(2100, (Point){9, 5}, (Point){19, 5}, (Point){9, 6}, (Point){0, 0});
  for (int32_t y = 0; y < SAWS_HEIGHT; y++) {
    game.floor[saws_tile((Point){12, y})] = false;
  }
  game.frame.units[0].points = 4;
  Timetable *timetable = timetable_new(game.floor);
  Race race = race_of(&game.frame, 0, timetable);
  Utility utility;
  utility_init(&utility, timetable, NULL);
  utility_update(&utility, &race);
  const float beside_the_coin = utility_after_death(&utility, race, true, false);
  assert_true(utility_after_death(&utility, race, true, true) > beside_the_coin);
  race.me = race.coins[0];
  assert_true(utility_after_death(&utility, race, true, false) < beside_the_coin);
  memory_free(timetable);
}

// The rival is beside a coin, with the bot `distance` tiles further along the row.
static Race stand_off(Timetable *timetable, int32_t distance) {
  const SawsGame game =
      staged(1, (Point){1 + distance, 9}, (Point){1, 9}, (Point){0, 9}, (Point){19, 0});
  return race_of(&game.frame, 0, timetable);
}

TEST(learns_that_a_rival_waits_until_it_is_pressed) {
  Timetable *timetable =
      timetable_new(staged(0, (Point){0}, (Point){0}, (Point){0}, (Point){0}).floor);
  const Race calm = stand_off(timetable, 8), pressed = stand_off(timetable, 1);
  RivalModel model;
  rival_model_init(&model);
  assert_int_equal(rival_likeliest_step(&model, timetable, &calm).tile, calm.coins[0]);
  for (int32_t i = 0; i < 20; i++) {
    rival_learn(&model, timetable, &calm, calm.rival);
    rival_learn(&model, timetable, &pressed, pressed.coins[0]);
  }
  assert_int_equal(rival_likeliest_step(&model, timetable, &calm).tile, calm.rival);
  assert_int_equal(rival_likeliest_step(&model, timetable, &pressed).tile, pressed.coins[0]);
  memory_free(timetable);
}

static Race random_race(Random *random, Timetable *timetable) {
  Race race = {.tick = random_below(random, 100),
               .my_last_meal = 200,
               .their_last_meal = 200,
               .heading = HEADING_UNKNOWN};
  race.me = random_below(random, SAWS_TILES);
  race.rival = random_below(random, SAWS_TILES);
  race.coins[0] = random_below(random, SAWS_TILES);
  race.coins[1] = random_below(random, SAWS_TILES);
  race_measure(&race, timetable);
  return race;
}

// Shows the model that many steps of the style, and returns how many it foresaw.
static int32_t watch(RivalModel *model, Timetable *timetable, const char *style, int32_t steps) {
  Random random = {(uint64_t)steps};
  int32_t foreseen = 0;
  while (steps > 0) {
    const Race race = random_race(&random, timetable);
    Race reversed = race;
    reversed.me = race.rival;
    reversed.rival = race.me;
    race_measure(&reversed, timetable);
    const MoveSet moves = style_named(style)->moves(timetable, &reversed);
    if (moves != 0) {
      const int32_t tile = timetable->next[race.rival][first_move(moves)];
      foreseen += rival_likeliest_step(model, timetable, &race).tile == tile;
      rival_learn(model, timetable, &race, tile);
      steps--;
    }
  }
  return foreseen;
}

TEST(one_model_follows_a_rival_from_style_to_style) {
  const char *const styles[] = {"racer", "feinter", "leech", "landlord", "greedy"};
  Timetable *timetable =
      timetable_new(staged(0, (Point){0}, (Point){0}, (Point){0}, (Point){0}).floor);
  RivalModel model;
  rival_model_init(&model);
  for (size_t i = 0; i < COUNT_OF(styles); i++) {
    watch(&model, timetable, styles[i], 500);
    assert_in_range(watch(&model, timetable, styles[i], 200), 170, 200);
  }
  memory_free(timetable);
}

// The search relies on this to share forecasts.
TEST(races_with_the_same_view_have_the_same_forecast) {
  Timetable *timetable = timetable_new(game_start(2).floor);
  RivalModel model;
  rival_model_init(&model);
  watch(&model, timetable, "feinter", 200);
  Random random = {2};
  for (int32_t i = 0; i < test_scaled(30); i++) {
    Forecast by_view[RIVAL_VIEWS] = {0};
    Race race = random_race(&random, timetable);
    for (race.me = 0; race.me < SAWS_TILES; race.me++) {
      race_measure(&race, timetable);
      Forecast forecast, *first = &by_view[rival_view(&race)];
      rival_forecast(&model, timetable, &race, 0, &forecast);
      *first = first->count == 0 ? forecast : *first;
      assert_memory_equal(forecast.steps, first->steps, sizeof forecast.steps);
      assert_memory_equal(forecast.chances, first->chances, sizeof forecast.chances);
    }
  }
  memory_free(timetable);
}

static Move random_move(Random *random, MoveSet moves) {
  int32_t move;
  do {
    move = random_below(random, MOVE_COUNT);
  } while (!move_set_has(moves, move));
  return (Move)move;
}

// The bot dawdles as it may, while the rival makes for its coin through saws and over gaps.
TEST(a_hungry_bot_never_lets_a_certain_coin_go) {
  Random random = {4};
  const SawsGame game = game_start(4);
  Timetable *timetable = timetable_new(game.floor);
  for (int32_t trials = 0; trials < 200;) {
    Race race = {
        .tick = 1100, .my_last_meal = 1101 + random_below(&random, 40), .their_last_meal = 1300};
    race.me = random_below(&random, SAWS_TILES);
    race.rival = random_below(&random, SAWS_TILES);
    race.coins[0] = race.coins[1] = random_below(&random, SAWS_TILES);
    race_measure(&race, timetable);
    const Point coin = saws_point(race.coins[0]);
    Point rival = saws_point(race.rival);
    if (race.mine[0] >
        MIN(abs(rival.x - coin.x) + abs(rival.y - coin.y), race.my_last_meal - race.tick)) {
      continue;
    }
    trials++;
    do {
      assert_true(race.tick < race.my_last_meal && race.rival != race.coins[0]);
      const MoveSet moves = hunger_allows(timetable, &race, 1);
      assert_int_not_equal(moves, 0);
      rival.y += rival.x == coin.x ? (coin.y > rival.y) - (coin.y < rival.y) : 0;
      rival.x += (coin.x > rival.x) - (coin.x < rival.x);
      race =
          race_next(&race, timetable->next[race.me][random_move(&random, moves)], saws_tile(rival));
      race_measure(&race, timetable);
      assert_int_equal(timetable_at(timetable, race.tick)->saws[race.me], 0);
    } while (race.me != race.coins[0]);
  }
  memory_free(timetable);
}

TEST(the_weights_are_as_training_writes_them) {
  EvaluationNetwork network;
  evaluation_load(&network, &trained_weights);
  Capture written;
  capture_open(&written);
  evaluation_write_source(&network, written.stream);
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
      cmocka_unit_test(starves_a_predictable_rival),
      cmocka_unit_test(does_not_count_on_a_dying_rival_to_miss_its_coin),
      cmocka_unit_test(keeps_eating_against_rivals_that_wait),
      cmocka_unit_test(outscores_rivals_that_mark_it),
      cmocka_unit_test(a_dying_leader_gives_a_cut_off_rival_no_new_coin),
      cmocka_unit_test(learns_that_a_rival_waits_until_it_is_pressed),
      cmocka_unit_test(one_model_follows_a_rival_from_style_to_style),
      cmocka_unit_test(races_with_the_same_view_have_the_same_forecast),
      cmocka_unit_test(a_hungry_bot_never_lets_a_certain_coin_go),
      cmocka_unit_test(the_weights_are_as_training_writes_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
