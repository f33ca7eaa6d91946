// Every rule of a map, in seeded mixes, against a statement of the rules that shares no code with
// the frontend: the checker on every answer, and each backend on the best.
#include "base/output.h"
#include "base/random.h"
#include "driver/solve.h"
#include "driver/task.h"
#include "frontends/nullifier/map.h"
#include "tests/unit.h"

#include <string.h>

enum { MOST_CELLS = 130 * 9, MOST_KINDS = 3, MOST_ANSWERS = 2200 };
static const char LETTERS[] = "nsr";
static const char *const SHAPES[] = {"disc", "square", "diamond", "rook", "queen"};

// Costs, values, radii and the budget are in halves.
typedef struct {
  int32_t width, height, kinds;
  char cells[MOST_CELLS];
  int32_t shape[MOST_KINDS], radius[MOST_KINDS], weapon_cost[MOST_KINDS]; // the last is whole
  int32_t cost[MOST_CELLS], value[MOST_CELLS], hits[MOST_CELLS];
  int32_t budget; // negative for none
  bool walls, anywhere, all_cells;
  PuzzleOptions options;
  Puzzle *puzzle;
} Case;

static bool is_wall(const Case *map, int32_t x, int32_t y) {
  return map->cells[y * map->width + x] == '#';
}

// Visits points of the shot so closely that they include each one on a border, and one between.
static bool is_stopped(const Case *map, Point from, int32_t dx, int32_t dy) {
  const int32_t unit = 4 * MAX(abs(dx), 1) * MAX(abs(dy), 1);
  for (int32_t step = 0; step <= unit; step++) {
    const int32_t px = from.x * unit + unit / 2 + dx * step;
    const int32_t py = from.y * unit + unit / 2 + dy * step, x = px / unit, y = py / unit;
    const int32_t borders = (px % unit == 0) + (py % unit == 0);
    if ((borders == 0 && is_wall(map, x, y)) ||
        (borders == 2 && ((is_wall(map, x, y) && is_wall(map, x - 1, y - 1)) ||
                          (is_wall(map, x - 1, y) && is_wall(map, x, y - 1))))) {
      return true;
    }
  }
  return false;
}

static bool hits(const Case *map, int32_t site, int32_t kind, int32_t target) {
  const Point from = {site % map->width, site / map->width};
  const int32_t dx = target % map->width - from.x, dy = target / map->width - from.y;
  const int32_t x = 2 * abs(dx), y = 2 * abs(dy), radius = map->radius[kind];
  const bool within[] = {x * x + y * y <= radius * radius, true, x + y <= radius, x * y == 0,
                         x * y == 0 || x == y};
  return MAX(x, y) <= radius && within[map->shape[kind]] &&
         !(map->walls && is_stopped(map, from, dx, dy));
}

static bool is_site(const Case *map, int32_t cell) {
  return map->cells[cell] == '.' || (map->cells[cell] == 'e' && (map->anywhere || map->all_cells));
}

static bool is_target(const Case *map, int32_t cell) {
  return map->cells[cell] == 'e' || (map->all_cells && map->cells[cell] != '#');
}

// Of the map with new weapons written into `field`, in halves; COST_INFINITE if it is no answer.
static Cost objective_of(const Case *map, const char *field) {
  const int32_t size = map->width * map->height;
  Cost spent = 0, lost = 0;
  int32_t got[MOST_CELLS] = {0};
  for (int32_t cell = 0; cell < size; cell++) {
    const char *letter = strchr(LETTERS, field[cell]);
    const int32_t kind = letter ? (int32_t)(letter - LETTERS) : 0;
    spent += letter && is_site(map, cell) ? map->weapon_cost[kind] * map->cost[cell] : 0;
    for (int32_t target = 0; letter && target < size; target++) {
      got[target] += is_target(map, target) && hits(map, cell, kind, target);
    }
  }
  for (int32_t cell = 0; cell < size; cell++) {
    if (is_target(map, cell) && got[cell] < map->hits[cell]) {
      lost += map->budget < 0 ? 1 : map->value[cell];
    }
  }
  if (map->budget < 0) {
    return lost > 0 ? COST_INFINITE : spent;
  }
  return spent > map->budget ? COST_INFINITE : lost;
}

// Frees the value.
static void add_option(Case *map, const char *name, char *value) {
  puzzle_options_add(&map->options, frontend_option_named(frontend_at(0), name), value, NULL);
  memory_free(value);
}

static bool add_flag(Case *map, const char *name, bool wanted) {
  if (wanted) {
    add_option(map, name, text_format("on"));
  }
  return wanted;
}

// Half of the time the table is left out, and each number is 1.
static void add_table(Case *map, const char *name, int32_t *numbers, int32_t one, int32_t most,
                      Random *random) {
  const bool given = random_below(random, 2);
  Capture table;
  capture_open(&table);
  for (int32_t cell = 0; cell < map->width * map->height; cell++) {
    numbers[cell] = given ? random_below(random, most + 1) : one;
    fprintf(table.stream, "%g%c", (double)numbers[cell] / one,
            (cell + 1) % map->width ? ',' : '\n');
  }
  capture_close(&table);
  if (given) {
    add_option(map, name, table.text);
  } else {
    memory_free(table.text);
  }
}

static void add_weapon(Case *map, int32_t most_radius, Random *random) {
  const int32_t kind = map->kinds++;
  map->shape[kind] = random_below(random, COUNT_OF(SHAPES));
  map->radius[kind] = 2 + random_below(random, 2 * most_radius - 1);
  map->weapon_cost[kind] = 1 + random_below(random, 3);
  add_option(map, "weapon",
             text_format("%c=%s:%g,%d", LETTERS[kind], SHAPES[map->shape[kind]],
                         map->radius[kind] / 2.0, map->weapon_cost[kind]));
}

static void parse_case(Case *map) {
  char text[2 * MOST_CELLS] = "", *end = text;
  for (int32_t y = 0; y < map->height; y++) {
    end += sprintf(end, "%.*s\n", map->width, map->cells + y * map->width);
  }
  Source source = source_from_bytes("map", text, strlen(text));
  Error error;
  map->puzzle = puzzle_parse(frontend_at(0), &source, &map->options, &error);
  if (!map->puzzle) {
    fail_msg("%s%s", text, error.message);
  }
  source_free(&source);
}

static void make_mix(Case *map, Random *random) {
  *map = (Case){2 + random_below(random, 4), 2 + random_below(random, 3), .budget = -1};
  map->walls = add_flag(map, "walls", random_below(random, 2));
  map->anywhere = add_flag(map, "anywhere", random_below(random, 3) == 0);
  map->all_cells = add_flag(map, "all-cells", random_below(random, 3) == 0);
  const bool built = add_flag(map, "built", random_below(random, 3) == 0);
  do {
    add_weapon(map, 3, random);
  } while (map->kinds < MOST_KINDS && random_below(random, 3) == 0);
  for (int32_t cell = 0, answers = 1; cell < map->width * map->height; cell++) {
    map->cells[cell] = "....eee##n"[random_below(random, 9 + built)];
    if (map->cells[cell] == 'n') {
      map->cells[cell] = LETTERS[random_below(random, map->kinds)];
    } else if (is_site(map, cell) && answers * (map->kinds + 1) <= MOST_ANSWERS) {
      answers *= map->kinds + 1;
    } else if (is_site(map, cell)) {
      map->cells[cell] = '#';
    }
  }
  add_table(map, "costs", map->cost, 2, 6, random);
  add_table(map, "hits", map->hits, 1, 1 + random_below(random, 2), random);
  if (random_below(random, 5) == 0) {
    add_option(map, "hits", text_format("2"));
    for (int32_t cell = 0; cell < MOST_CELLS; cell++) {
      map->hits[cell] = 2;
    }
  }
  if (random_below(random, 3) == 0) {
    map->budget = random_below(random, 14);
    add_option(map, "budget", text_format("%g", map->budget / 2.0));
    add_table(map, "values", map->value, 2, 5, random);
  }
  parse_case(map);
}

static void free_case(Case *map) {
  puzzle_free(map->puzzle);
  puzzle_options_free(&map->options);
}

static Cost in_halves(const Case *map, Cost cost) {
  return (Cost)(2 * decimal_to_double(scale_objective(&map->puzzle->scale, cost)));
}

// Tries every weapon, and none, on the sites from `cell` on. The checker must agree each time.
static Cost brute_force(const Case *map, int32_t cell, char *field, Answer *answer) {
  if (cell == map->width * map->height) {
    const bool valid = map_check(map->puzzle, answer, &(Error){0});
    const Cost objective = objective_of(map, field);
    assert_int_equal(valid ? in_halves(map, map_objective(map->puzzle, answer)) : COST_INFINITE,
                     objective);
    return objective;
  }
  Cost best = brute_force(map, cell + 1, field, answer);
  for (int32_t kind = 0; is_site(map, cell) && kind < map->kinds; kind++) {
    field[cell] = LETTERS[kind];
    vec_push(answer, placement_of(map_of(map->puzzle), cell, kind));
    const Cost with = brute_force(map, cell + 1, field, answer);
    best = MIN(best, with);
    answer->count--;
  }
  field[cell] = map->cells[cell];
  return best;
}

static void expect_to_read_back(const Puzzle *puzzle, Answer *answer) {
  Capture text;
  capture_open(&text);
  puzzle->frontend->print(puzzle, answer, false, text.stream);
  capture_close(&text);
  Source source = source_from_bytes("answer", text.text, text.size);
  Answer read;
  assert_true(puzzle->frontend->read_answer(puzzle, &source, &read, &(Notes){0}, &(Error){0}));
  assert_int_equal(read.count, answer->count);
  ints_sort(answer->at, answer->count);
  assert_memory_equal(read.at, answer->at, (size_t)read.count * sizeof *read.at);
  vec_free(&read);
  source_free(&source);
  memory_free(text.text);
}

static void expect_optimum(const Case *map, const Settings *settings, Cost optimum, int32_t seed) {
  Result result;
  Error error;
  if (!solve_puzzle(map->puzzle, settings, NULL, NULL, &result, &error)) {
    fail_msg("mix %d, %s: %s", seed, settings->backend, error.message);
  }
  const bool right = optimum == COST_INFINITE ? result.status == STATUS_INFEASIBLE
                                              : result.status == STATUS_OPTIMAL &&
                                                    in_halves(map, result.objective) == optimum;
  if (!right) {
    fail_msg("mix %d, %s: %s, where the optimum is %" PRI_COST " halves. %s", seed,
             settings->backend, status_name(result.status), optimum, result.failure.message);
  }
  if (optimum != COST_INFINITE) {
    expect_to_read_back(map->puzzle, &result.answer);
  }
  result_free(&result);
}

TEST(the_checker_and_every_backend_agree_with_brute_force) {
  int32_t solvable = 0;
  const int32_t count = test_scaled(250);
  for (int32_t seed = 0; seed < count; seed++) {
    Random random = {random_mix((uint64_t)seed)};
    Case map;
    make_mix(&map, &random);
    char field[MOST_CELLS];
    memcpy(field, map.cells, sizeof field);
    Answer answer = {0};
    const Cost optimum = brute_force(&map, 0, field, &answer);
    solvable += optimum != COST_INFINITE && optimum > 0;
    Settings settings = settings_default();
    settings.time_limit = 0;
    for (size_t i = 0; (settings.backend = backend_name_at(i)); i++) {
      settings.presolve = random_below(&random, 2);
      settings.threads = 1 + random_below(&random, 2);
      expect_optimum(&map, &settings, optimum, seed);
    }
    vec_free(&answer);
    free_case(&map);
  }
  assert_in_range(solvable, count / 3, count - count / 10);
}

static void expect_row(const Case *map, const SetCover *cover, int32_t row) {
  const Map *parsed = map_of(map->puzzle);
  const Point to = cover->row_at[row];
  const int32_t *listed = lists_begin(&cover->columns_of_row, row);
  for (int32_t column = 0; column < cover->column_count; column++) {
    const Point from = cover->column_at[column];
    if (hits(map, from.y * map->width + from.x, column % map->kinds, to.y * map->width + to.x)) {
      assert_true(listed < lists_end(&cover->columns_of_row, row));
      assert_int_equal(*listed++, column);
    }
    if (abs(to.x - from.x) < 10) {
      assert_int_equal(map_shot_lands(parsed, from, (Point){to.x - from.x, to.y - from.y}),
                       !is_stopped(map, from, to.x - from.x, to.y - from.y));
    }
  }
  assert_ptr_equal(listed, lists_end(&cover->columns_of_row, row));
}

// Wide enough for several runs of targets, and for ranges that are longer than a run.
TEST(long_shots_past_walls_are_lowered_and_checked_by_the_rule) {
  for (int32_t seed = 0; seed < test_scaled(12); seed++) {
    Random random = {random_mix((uint64_t)seed)};
    Case map = {50 + random_below(&random, 80), 1 + random_below(&random, 8), .budget = -1};
    map.walls = add_flag(&map, "walls", true);
    map.anywhere = add_flag(&map, "anywhere", seed % 2);
    add_weapon(&map, 80, &random);
    add_weapon(&map, 9, &random);
    for (int32_t cell = 0; cell < map.width * map.height; cell++) {
      const bool wall = random_below(&random, 100) < 3 * (1 + seed % 12);
      map.cells[cell] = "..e#"[wall ? 3 : random_below(&random, 3)];
    }
    parse_case(&map);
    Problem problem;
    map_lower(map.puzzle, &problem);
    assert_int_equal(problem.cover.row_count, map_of(map.puzzle)->target_count);
    for (int32_t row = 0; row < problem.cover.row_count; row++) {
      expect_row(&map, &problem.cover, row);
    }
    problem_free(&problem);
    free_case(&map);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_checker_and_every_backend_agree_with_brute_force),
      cmocka_unit_test(long_shots_past_walls_are_lowered_and_checked_by_the_rule),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
