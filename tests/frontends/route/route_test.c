// Routes on seeded boards, against a simulation that steps each mover as the rules say.
#include "backends/reach/phases.h"
#include "backends/reach/sweep.h"
#include "base/output.h"
#include "base/random.h"
#include "driver/proof/claim.h"
#include "driver/solve.h"
#include "driver/task.h"
#include "frontends/route/route.h"
#include "tests/support/reach_cases.h"
#include "tests/unit.h"

#include <string.h>

enum { MOST_SIDE = 5, MOST_CELLS = MOST_SIDE * MOST_SIDE, PERIOD = 120 }; // of any such board

typedef struct {
  int32_t width, height, start;
  bool bounces;
  char cells[MOST_CELLS];
} SmallBoard;

typedef struct {
  int32_t x, y, dx, dy;
} SimulatedMover;

static bool is_floor(const SmallBoard *board, int32_t x, int32_t y) {
  return x >= 0 && x < board->width && y >= 0 && y < board->height &&
         board->cells[y * board->width + x] != '#';
}

static void step_mover(const SmallBoard *board, SimulatedMover *mover) {
  if (board->bounces && !is_floor(board, mover->x + mover->dx, mover->y + mover->dy)) {
    mover->dx = -mover->dx;
    mover->dy = -mover->dy;
  }
  if (is_floor(board, mover->x + mover->dx, mover->y + mover->dy)) {
    mover->x += mover->dx;
    mover->y += mover->dy;
    return;
  }
  while (!board->bounces && is_floor(board, mover->x - mover->dx, mover->y - mover->dy)) {
    mover->x -= mover->dx;
    mover->y -= mover->dy;
  }
}

// The optimum, and the number of routes of that length. A shortest route is never twice on a cell
// at the same time of the period.
static Cost simulate(const SmallBoard *board, uint64_t *count) {
  SimulatedMover movers[MOST_CELLS];
  const int32_t size = board->width * board->height;
  for (int32_t cell = 0; cell < size; cell++) {
    const char symbol = board->cells[cell];
    movers[cell] =
        (SimulatedMover){cell % board->width, cell / board->width,
                         (symbol == '>') - (symbol == '<'), (symbol == 'v') - (symbol == '^')};
  }
  uint64_t ways[MOST_CELLS] = {0};
  bool seen[PERIOD][MOST_CELLS] = {0}, is_new = true;
  ways[board->start] = 1;
  for (int32_t tick = 1; is_new; tick++) {
    uint64_t next[MOST_CELLS] = {0};
    for (int32_t from = 0; from < size; from++) {
      for (int32_t to = 0; ways[from] > 0 && to < size; to++) {
        const int32_t apart = abs(from % board->width - to % board->width) +
                              abs(from / board->width - to / board->width);
        next[to] += apart <= 1 && board->cells[to] != '#' ? ways[from] : 0;
      }
    }
    for (SimulatedMover *mover = movers; mover < movers + size; mover++) {
      if (mover->dx != 0 || mover->dy != 0) {
        step_mover(board, mover);
        next[mover->y * board->width + mover->x] = 0;
      }
    }
    is_new = false;
    *count = 0;
    for (int32_t cell = 0; cell < size; cell++) {
      ways[cell] = seen[tick % PERIOD][cell] ? 0 : next[cell];
      is_new |= ways[cell] > 0;
      seen[tick % PERIOD][cell] |= ways[cell] > 0;
      ways[cell] = MIN(ways[cell], UINT64_C(1) << 56);
      *count += board->cells[cell] == 'G' ? ways[cell] : 0;
    }
    if (*count > 0) {
      return tick;
    }
  }
  return COST_INFINITE;
}

static SmallBoard draw_board(Random *random) {
  SmallBoard board = {2 + random_below(random, MOST_SIDE - 1), 1 + random_below(random, MOST_SIDE),
                      .bounces = random_below(random, 2)};
  const int32_t size = board.width * board.height;
  const int32_t walls = random_below(random, 25), movers = walls + random_below(random, 80);
  for (int32_t cell = 0; cell < size; cell++) {
    const int32_t lot = random_below(random, 100);
    board.cells[cell] = "#<>^v."[lot < walls ? 0 : lot < movers ? 1 + random_below(random, 4) : 5];
  }
  board.start = random_below(random, 1 + size / 4);
  board.cells[random_below(random, size)] = board.cells[size - 1] = 'G';
  board.cells[board.start] = 'S';
  return board;
}

static Puzzle *parse_board(const SmallBoard *board, const char *horizon) {
  char text[2 * MOST_CELLS + 1], *end = text;
  for (int32_t y = 0; y < board->height; y++) {
    end += sprintf(end, "%.*s\n", board->width, board->cells + y * board->width);
  }
  PuzzleOption options[] = {{"movers", board->bounces ? "bounce" : "wrap", NULL},
                            {"horizon", horizon, NULL}};
  const Source source = {.name = "board", .bytes = text, .size = (size_t)(end - text)};
  Puzzle *puzzle = puzzle_parse(&route_frontend, &source,
                                &(PuzzleOptions){options, horizon ? 2 : 1}, &(Error){0});
  assert_non_null(puzzle);
  return puzzle;
}

static void assert_solves(const Puzzle *puzzle, Settings settings, Cost optimum, uint64_t count) {
  Result result;
  settings.time_limit = 0;
  assert_true(solve_puzzle(puzzle, &settings, NULL, NULL, &result, &(Error){0}));
  assert_int_equal(result.failure.kind, ERROR_NONE);
  assert_int_equal(result.status, optimum == COST_INFINITE ? STATUS_INFEASIBLE : STATUS_OPTIMAL);
  assert_int_equal(result.lower_bound, optimum);
  if (settings.count && optimum != COST_INFINITE) {
    assert_int_equal(strtoull(result.others.count, NULL, 10), count);
    assert_int_equal(result.others.answers.count, MIN(count, (uint64_t)settings.solutions));
  }
  result_free(&result);
}

TEST(every_backend_and_encoding_agrees_with_a_simulation) {
  Random random = {1};
  int32_t solved = 0;
  for (int32_t i = 0; i < test_scaled(90); i++) {
    const SmallBoard board = draw_board(&random);
    uint64_t count;
    Cost optimum = simulate(&board, &count);
    Puzzle *puzzle = parse_board(&board, i % 3 == 0 ? "6" : NULL);
    optimum = optimum > route_of(puzzle)->horizon ? COST_INFINITE : optimum;
    Settings settings = settings_default();
    settings.presolve = i % 2;
    for (size_t j = 0; backend_at(j) != NULL; j++) {
      Settings named = settings;
      named.backend = backend_at(j)->name;
      named.count = true;
      named.solutions = 4;
      assert_solves(puzzle, named, optimum, count);
    }
    for (const Encoding *const *each = driver_for(&reach_type)->encodings; *each != NULL; each++) {
      settings.encoding = (*each)->name;
      assert_solves(puzzle, settings, optimum, count);
    }
    solved += optimum != COST_INFINITE;
    puzzle_free(puzzle);
  }
  assert_in_range(solved, test_scaled(30), test_scaled(80));
}

TEST(the_sweep_the_phases_and_the_claim_each_tell_whether_a_route_exists) {
  Random random = {2};
  int32_t cut_by_movers = 0;
  for (int32_t i = 0; i < test_scaled(1500); i++) {
    const SmallBoard board = draw_board(&random);
    const Cost optimum = simulate(&board, &(uint64_t){0});
    Puzzle *puzzle = parse_board(&board, NULL);
    Problem problem;
    route_lower(puzzle, &problem);
    IntVec route;
    Cost lower;
    assert_int_equal(reach_search(&problem.reach, COST_INFINITE, NULL, &route, &lower),
                     optimum != COST_INFINITE);
    assert_int_equal(lower, optimum);
    vec_free(&route);
    const Cost bound = MIN(optimum, 70) - i % 2;
    assert_int_equal(reach_search(&problem.reach, bound, NULL, &route, &lower), optimum <= bound);
    assert_in_range(lower, MIN(optimum, bound + 1), optimum);
    ReachPhases phases;
    assert_int_equal(reach_phases_refute(&problem.reach, &phases), optimum == COST_INFINITE);
    ProofClaim claim;
    assert_int_equal(
        claim_build(&claim, &problem, COST_INFINITE, (Reductions){0}, NULL, &(Error){0}),
        optimum == COST_INFINITE);
    cut_by_movers += optimum == COST_INFINITE && reach_bare_distance(&problem.reach) != REACH_FAR;
    claim_free(&claim);
    reach_phases_free(&phases);
    vec_free(&route);
    problem_free(&problem);
    puzzle_free(puzzle);
  }
  assert_true(cut_by_movers > test_scaled(100));
}

// Every list of the optimum's length is tried, so the checker must accept just so many.
TEST(the_checker_accepts_exactly_the_routes_that_the_simulation_counts) {
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(120); i++) {
    const SmallBoard board = draw_board(&random);
    uint64_t count, accepted = 0;
    const Cost optimum = simulate(&board, &count);
    int32_t moves[5] = {0}, place = 0;
    Puzzle *puzzle = parse_board(&board, NULL);
    while (optimum <= (Cost)COUNT_OF(moves) && place < optimum) {
      Error error;
      accepted += route_check(puzzle, &(Answer){moves, (int32_t)optimum, 0}, &error);
      for (place = 0; place < optimum && ++moves[place] == MOVE_COUNT; place++) {
        moves[place] = 0;
      }
    }
    assert_int_equal(accepted, optimum <= (Cost)COUNT_OF(moves) ? count : 0);
    puzzle_free(puzzle);
  }
}

// The sweep drops tiles and movers only after some rounds, and most under the tightest bound.
TEST(long_routes_are_found_under_the_tightest_bound) {
  enum { TICKS = 250 };
  int32_t long_routes = 0;
  for (int32_t i = 0; i < test_scaled(12); i++) {
    const GenerateOptions shape = {i % 2 ? 7 : 70, i % 2 ? 70 : 7, -1, -1, 0.5, (uint64_t)i};
    Capture text;
    capture_open(&text);
    assert_true(route_generate(&shape, text.stream, &(Error){0}));
    capture_close(&text);
    const Source source = {.name = "valley", .bytes = text.text, .size = text.size};
    Puzzle *puzzle = puzzle_parse(NULL, &source, &(PuzzleOptions){0}, &(Error){0});
    Problem rolled, table;
    route_lower(puzzle, &rolled);
    route_lower(puzzle, &table);
    assert_true(problem_unroll(&table, TICKS, &(Error){0}));
    const Cost optimum = reach_case_optimum(&table.reach);
    IntVec route;
    assert_false(reach_sweep(&rolled.reach, MIN(optimum - 1, TICKS), &route));
    assert_int_equal(reach_sweep(&rolled.reach, MIN(optimum, TICKS), &route), optimum <= TICKS);
    for (int32_t tick = 1; tick <= route.count; tick++) {
      route.at[tick - 1] = reach_state(&table.reach, route.at[tick - 1], tick);
    }
    assert_true(optimum > TICKS || reach_case_is_route(&table.reach, &route));
    long_routes += route.count > 64;
    vec_free(&route);
    problem_free(&rolled);
    problem_free(&table);
    puzzle_free(puzzle);
    memory_free(text.text);
  }
  assert_true(long_routes > test_scaled(6));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_backend_and_encoding_agrees_with_a_simulation),
      cmocka_unit_test(the_sweep_the_phases_and_the_claim_each_tell_whether_a_route_exists),
      cmocka_unit_test(the_checker_accepts_exactly_the_routes_that_the_simulation_counts),
      cmocka_unit_test(long_routes_are_found_under_the_tightest_bound),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
