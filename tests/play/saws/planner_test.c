#include "base/random.h"
#include "driver/task.h"
#include "play/saws/bot.h"
#include "play/saws/budget.h"
#include "play/saws/plain.h"
#include "play/saws/referee.h"
#include "tests/unit.h"

#include <math.h>
#include <semaphore.h>

static Plan plan_of(const char *backend) {
  Settings settings = settings_default();
  settings.backend = backend;
  settings.assist = ASSIST_NONE;
  Plan plan;
  assert_true(plan_for_solving(&plan, &settings, &reach_type, &(Error){0}));
  return plan;
}

static bool saw_at(int32_t tile, int32_t tick) {
  for (int32_t i = 0; i < saw_count(tick); i++) {
    if (saws_tile(saw_scheduled(i, tick).at) == tile) {
      return true;
    }
  }
  return false;
}

static void assert_carries_out(const PlannedRoute *route, const SawsGame *game, const Race *race,
                               const Order *order) {
  assert_int_equal(route->count, order->ticks);
  assert_int_equal(route->tiles[route->count - 1], order->tile);
  for (int32_t i = 0; i < route->count; i++) {
    const int32_t from = i == 0 ? race->me : route->tiles[i - 1], to = route->tiles[i];
    const Move move = move_between(saws_point(from), saws_point(to));
    assert_true(move_set_has(i == 0 ? order->openings : (1U << MOVE_COUNT) - 1, (int32_t)move));
    assert_true(game->floor[to] && !saw_at(to, race->tick + 1 + i));
  }
}

// An order to go somewhere as fast as the timetable says is possible.
static Order random_order(Random *random, Timetable *timetable, Race *race) {
  for (;;) {
    race->me = random_below(random, SAWS_TILES);
    const int32_t to = random_below(random, SAWS_TILES);
    const int32_t ticks = timetable_at(timetable, race->tick)->arrival[race->me][to];
    const MoveSet moves = timetable_moves_towards(timetable, race->tick, race->me, to);
    if (timetable->floor[race->me] && ticks <= ORDER_MAX_TICKS) {
      return (Order){.tile = to, .ticks = ticks, .openings = moves & -moves};
    }
  }
}

TEST(every_backend_finds_the_route_that_the_timetable_promises) {
  const char *const backends[] = {"picosat", "glpk", "native"};
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(6); i++) {
    const SawsGame game = game_start(i);
    Timetable *timetable = timetable_new(game.floor);
    const Plan plan = plan_of(backends[i % 3]);
    Planner *planner = planner_new(&plan);
    Race race = {.tick = random_below(&random, 3000)};
    for (int32_t round = 0; round < 8; round++) {
      Order order = random_order(&random, timetable, &race);
      const PlannedRoute route = planner_route(planner, timetable, &race, &order, INFINITY);
      assert_int_equal(route.source, PLAN_BY_BACKEND);
      assert_carries_out(&route, &game, &race, &order);
    }
    planner_free(planner);
    memory_free(timetable);
  }
}

typedef struct {
  Backend backend;
  sem_t gate;
  atomic_int calls;
} GatedBackend;

// Heeds no deadline, and fails once it is let through.
static bool wait_at_gate(const Task *task, Error *error) {
  GatedBackend *gated = CONTAINER_OF(task->plan->backend, GatedBackend, backend);
  gated->calls++;
  sem_wait(&gated->gate);
  return FAIL(error, ERROR_FAILURE, "out of order");
}

TEST(the_native_search_stands_in_for_a_solver) {
  GatedBackend gated = {.backend = {"gated", "", MODEL_CNF, .solve = wait_at_gate}};
  sem_init(&gated.gate, 0, 1);
  Plan plan = plan_of("picosat");
  plan.backend = &gated.backend;
  const SawsGame game = game_start(1);
  Timetable *timetable = timetable_new(game.floor);
  Planner *planner = planner_new(&plan);
  const struct {
    double seconds;
    PlanSource source;
  } steps[] = {
      {INFINITY, PLAN_FAILED}, {0, PLAN_NO_TIME}, {0.001, PLAN_LATE}, {INFINITY, PLAN_BUSY}};
  Random random = {2};
  Race race = {.tick = 900};
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    const Order order = random_order(&random, timetable, &race);
    // A worker that starts after its deadline never reaches the gate, and would not stay busy.
    for (int32_t tries = 1; steps[i].source == PLAN_BUSY && gated.calls < 2; tries++) {
      planner_route(planner, timetable, &race, &order, 0.001 * tries);
    }
    const PlannedRoute route = planner_route(planner, timetable, &race, &order, steps[i].seconds);
    assert_int_equal(route.source, steps[i].source);
    assert_carries_out(&route, &game, &race, &order);
  }
  sem_post(&gated.gate);
  planner_free(planner);
  sem_destroy(&gated.gate);
  memory_free(timetable);
}

TEST(the_bot_leaves_the_solver_alone_when_its_time_is_short) {
  SawsGame game = game_start(3);
  Timetable *timetable = timetable_new(game.floor);
  Bot bot;
  bot_init(&bot, timetable, 0, &(BotSetup){STRATEGY_RACE, plan_of("picosat")});
  while (game.frame.tick < 100 && game.winner == NO_WINNER) {
    const Move move = bot_move(&bot, &game.frame, 0);
    game_advance(&game, (Step[SAWS_SIDES]){step_with((Step){.crossed = 0}, move)});
  }
  assert_int_equal(bot.plans[PLAN_BY_BACKEND], 0);
  assert_in_range(bot.plans[PLAN_NO_TIME], 1, bot.moves - 1);
  assert_int_equal(game.frame.units[0].lives, SAWS_LIVES);
  assert_true(game.frame.units[0].points > 0);
  bot_free(&bot);
  memory_free(timetable);
}

// An order for a tile that is one step away and free of saws, but from which a hit would be forced.
static Order order_into_a_trap(Random *random, Timetable *timetable, Race *race) {
  for (int32_t tries = 0; tries < 1000000; tries++) {
    race->tick = 1800 + random_below(random, 200);
    const Order order = random_order(random, timetable, race);
    const Sheet *later = timetable_at(timetable, race->tick + 1);
    if (later->saws[order.tile] == 0 && !later->safe[order.tile] &&
        move_between(saws_point(race->me), saws_point(order.tile)) != MOVE_COUNT) {
      return order;
    }
  }
  fail_msg("this map has no trap");
  return (Order){0};
}

// The timetable knows the earliest arrival that ends in no trap, and the plain strategy never asks
// it.
TEST(a_plain_plan_is_the_earliest_arrival_that_can_be_survived) {
  const char *const backends[] = {"native", "picosat", "glpk"};
  Random random = {5};
  const SawsGame game = game_start(1005);
  Timetable *timetable = timetable_new(game.floor);
  for (size_t i = 0; i < COUNT_OF(backends); i++) {
    const Plan plan = plan_of(backends[i]);
    Planner *planner = planner_new(&plan);
    for (int32_t round = 0; round < 6; round++) {
      Race race = {.tick = 1800};
      Order order = (round % 2 ? random_order : order_into_a_trap)(&random, timetable, &race);
      race.coins[0] = race.coins[1] = order.tile;
      race.my_last_meal = race.tick + ORDER_MAX_TICKS;
      order.openings = ALL_MOVES;
      const PlainPlan found = plain_plan(planner, timetable, &race, true, INFINITY);
      assert_true(found.to_coin && found.route.source == PLAN_BY_BACKEND);
      assert_carries_out(&found.route, &game, &race, &order);
    }
    planner_free(planner);
  }
  memory_free(timetable);
}

// What a server counts, if it adds `unseen` to each reply and the bot works 1 ms more where it may.
static double counted_seconds(ExchangeTimes times, double unseen, double slowdown,
                              int32_t *hurried) {
  TimeBudget budget = {.scale = 1};
  double counted = 0;
  *hurried = 0;
  for (int32_t tick = 0; tick < 3000; tick++) {
    const double spare = budget_spare(&budget, tick);
    *hurried += spare == 0;
    times.work = HURRIED_TICK_SECONDS + fmin(spare, 0.001);
    times.reply = times.work * slowdown;
    budget_record(&budget, times);
    counted += times.reply + unseen;
  }
  return counted;
}

TEST(the_budget_allows_for_a_loaded_machine_and_not_for_a_slow_rival) {
  int32_t hurried;
  assert_true(
      counted_seconds((ExchangeTimes){.pause = 0.005, .queued = 0.002}, 0.004, 1, &hurried) < 15);
  assert_true(hurried > 2500);
  // Here it is woken at once, and only its slow work shows the load.
  assert_true(counted_seconds((ExchangeTimes){.pause = 0.008}, 0.003, 4, &hurried) < 15);
  assert_true(counted_seconds((ExchangeTimes){.pause = 0.05}, 0.0001, 1, &hurried) < 15);
  assert_int_equal(hurried, 0);
}

static Point random_point(Random *random) {
  return saws_point(random_below(random, SAWS_TILES));
}

// No match would bring these about: units and coins anywhere, any score, and any hunger.
static Frame random_frame(Random *random, int32_t tick) {
  Frame frame = {.tick = tick, .coins = {random_point(random), random_point(random)}};
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    const int32_t points = random_below(random, 2) * INT32_MAX;
    frame.units[side] = (SawsUnit){random_point(random), points, random_below(random, 5)};
    frame.fed[side] = tick - random_below(random, SAWS_STARVATION + 20);
  }
  frame.coins[1] = random_below(random, 4) == 0 ? frame.units[0].at : frame.coins[1];
  return frame;
}

TEST(the_bot_stays_on_the_floor_whatever_it_is_shown) {
  Random random = {3};
  const Plan plan = plan_of("native");
  for (int32_t i = 0; i < test_scaled(6); i++) {
    bool floor[SAWS_TILES];
    for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
      floor[tile] = random_below(&random, 4) < 1 + i % 4;
    }
    Timetable *timetable = timetable_new(floor);
    Bot bot;
    bot_init(&bot, timetable, 0, &(BotSetup){i % 3 == 1 ? STRATEGY_PLAIN : STRATEGY_RACE, plan});
    const int32_t first_tick = random_below(&random, 5000);
    for (int32_t tick = first_tick; tick < first_tick + 15; tick++) {
      const Frame frame = random_frame(&random, tick);
      const Move move = bot_move(&bot, &frame, INFINITY);
      const Point to = move_apply(move, frame.units[0].at);
      assert_true(move == MOVE_WAIT || (saws_on_board(to) && floor[saws_tile(to)]));
    }
    bot_free(&bot);
    memory_free(timetable);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_backend_finds_the_route_that_the_timetable_promises),
      cmocka_unit_test(the_native_search_stands_in_for_a_solver),
      cmocka_unit_test(the_bot_leaves_the_solver_alone_when_its_time_is_short),
      cmocka_unit_test(a_plain_plan_is_the_earliest_arrival_that_can_be_survived),
      cmocka_unit_test(the_budget_allows_for_a_loaded_machine_and_not_for_a_slow_rival),
      cmocka_unit_test(the_bot_stays_on_the_floor_whatever_it_is_shown),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
