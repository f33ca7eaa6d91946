// Every backend and option in the tables against brute force, on small seeded maps with blocked
// cells and lopsided ranges. Brute force knows only the checker, and so only the rules.
#include "base/random.h"
#include "driver/solve.h"
#include "driver/task.h"
#include "tests/unit.h"

#include <string.h>

enum { MAX_SIDE = 7 };

typedef struct {
  Puzzle *puzzle;
  IntVec empty_cells;
  char text[MAX_SIDE * (MAX_SIDE + 1) + 1], range[13];
} Case;

static void make_case(Case *map, Random *random) {
  *map = (Case){0};
  const int32_t width = 3 + random_below(random, MAX_SIDE - 2),
                height = 3 + random_below(random, MAX_SIDE - 2);
  char *at = map->text;
  for (int32_t cell = 0; cell < width * height; cell++) {
    // Few empty cells keep brute force quick, and make some maps unsolvable.
    const bool empty =
        cell == 0 || (map->empty_cells.count < 13 && random_below(random, width * height) < 12);
    if (empty) {
      vec_push(&map->empty_cells, cell);
    }
    *at++ = (char)(empty ? '.' : random_below(random, 3) ? 'e' : '#');
    if (cell % width == width - 1) {
      *at++ = '\n';
    }
  }
  strcpy(map->range, "eee\nene\neee\n");
  map->range[random_below(random, 3) + 8 * random_below(random, 2)] = '.';
  const PuzzleOptions options = {&(PuzzleOption){"range", map->range, NULL},
                                 random_below(random, 4) == 0};
  Source source = source_from_bytes("map", map->text, strlen(map->text));
  Error error;
  map->puzzle = puzzle_parse(NULL, &source, &options, &error);
  assert_non_null(map->puzzle);
  source_free(&source);
}

static Cost brute_force(const Case *map) {
  Cost best = COST_INFINITE;
  Answer answer = {0};
  for (uint32_t subset = 0; subset < 1U << map->empty_cells.count; subset++) {
    if (__builtin_popcount(subset) >= best) {
      continue;
    }
    answer.count = 0;
    for (int32_t i = 0; i < map->empty_cells.count; i++) {
      if (subset >> i & 1) {
        vec_push(&answer, map->empty_cells.at[i]);
      }
    }
    Error error;
    best = map->puzzle->frontend->check(map->puzzle, &answer, &error) ? answer.count : best;
  }
  vec_free(&answer);
  return best;
}

static void expect(const Case *map, const Settings *settings, Cost optimum) {
  Result result;
  Error error;
  assert_true(solve_puzzle(map->puzzle, settings, NULL, NULL, &result, &error));
  assert_string_equal(result.failure.message, "");
  const Cost most = settings_at_most(settings);
  bool right;
  if (optimum == COST_INFINITE) {
    right = result.status == STATUS_INFEASIBLE ||
            (most != COST_INFINITE && result.status == STATUS_REFUTED);
  } else if (most == COST_INFINITE) {
    right = result.status == STATUS_OPTIMAL && result.answer.count == optimum &&
            result.lower_bound == optimum;
  } else if (most < optimum) {
    right = result.status == STATUS_REFUTED && result.lower_bound == most + 1;
  } else {
    right = result.status == STATUS_FEASIBLE && !result.cut_short && result.answer.count <= most;
  }
  if (!right) {
    fail_msg("%s%s gave %s %d, at most %" PRI_COST ", where the optimum is %" PRI_COST, map->text,
             settings->backend, status_name(result.status), result.answer.count, most, optimum);
  }
  result_free(&result);
}

// Asks for the best, and for at most one less and exactly that, with the other options at random.
static void ask_all(const Case *map, Settings settings, Cost optimum, Random *random) {
  for (int32_t question = 0; question < 3; question++) {
    settings.presolve = random_below(random, 3) == 0;
    settings.assist = (Assist)random_below(random, ASSIST_BOUNDS + 1);
    settings.threads = 1 + random_below(random, 2);
    settings.seed = random_next(random);
    settings.question = question == 0 ? ASK_BEST : ASK_AT_MOST;
    settings.at_most = (optimum == COST_INFINITE ? 5 : optimum) - 2 + question;
    expect(map, &settings, optimum);
  }
}

static void ask_every_configuration(const Case *map, Cost optimum, Random *random) {
  Settings settings = settings_default();
  settings.time_limit = 0;
  for (size_t i = 0; (settings.backend = backend_name_at(i)); i++) {
    ask_all(map, settings, optimum, random);
  }
  settings.backend = "picosat";
  for (size_t search = 0; (settings.search = search_name_at(search)); search++) {
    settings.card = NULL;
    ask_all(map, settings, optimum, random);
    for (size_t i = 0; search_at(search)->uses_card && (settings.card = card_name_at(i)); i++) {
      ask_all(map, settings, optimum, random);
    }
  }
}

TEST(every_configuration_agrees_with_brute_force) {
  Cost unsolvable = 0, largest = 0;
  for (int32_t seed = 0; seed < test_scaled(30); seed++) {
    Random random = {(uint64_t)seed};
    Case map;
    make_case(&map, &random);
    const Cost optimum = brute_force(&map);
    ask_every_configuration(&map, optimum, &random);
    unsolvable += optimum == COST_INFINITE;
    largest = optimum == COST_INFINITE ? largest : MAX(largest, optimum);
    vec_free(&map.empty_cells);
    puzzle_free(map.puzzle);
  }
  assert_true(unsolvable > 0 && largest >= 4);
}

// A result from an incumbent that a faulty solver filled in, for the map "e...".
static Result result_of_claim(int32_t column, int32_t lower_bound) {
  Source source = source_from_bytes("map", "e...", 4);
  Error error;
  Puzzle *puzzle = puzzle_parse(NULL, &source, &(PuzzleOptions){0}, &error);
  Problem problem;
  puzzle->frontend->lower(puzzle, &problem);
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
  incumbent_offer(&incumbent, &(IntVec){&column, 1, 1}, "faulty");
  incumbent_raise_bound(&incumbent, lower_bound, "faulty");
  Result result = {.at_most = COST_INFINITE};
  result_from_incumbent(&result, puzzle, &incumbent);
  result_free(&result);
  incumbent_free(&incumbent);
  problem_free(&problem);
  puzzle_free(puzzle);
  source_free(&source);
  return result;
}

TEST(wrong_and_contradictory_results_never_leave) {
  assert_int_equal(result_of_claim(0, 1).status, STATUS_OPTIMAL);
  assert_true(result_of_claim(0, 0).cut_short);
  const Result out_of_range = result_of_claim(2, 1), below_the_bound = result_of_claim(0, 2);
  assert_int_equal(out_of_range.status, STATUS_UNKNOWN);
  assert_non_null(strstr(out_of_range.failure.message, "breaks the rules"));
  assert_int_equal(below_the_bound.status, STATUS_UNKNOWN);
  assert_non_null(strstr(below_the_bound.failure.message, "contradict"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_configuration_agrees_with_brute_force),
      cmocka_unit_test(wrong_and_contradictory_results_never_leave),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
