// Seeded boards, on which every way to solve a fence must agree with a search through all subsets.
#include "base/output.h"
#include "base/random.h"
#include "driver/proof/claim.h"
#include "driver/proof/prove.h"
#include "driver/solve.h"
#include "driver/task.h"
#include "tests/unit.h"

#include <string.h>

extern const Frontend fence_frontend;

enum { MOST_SIDE = 40, MOST_FLOOR = 11 };

typedef struct {
  int32_t width, height;
  bool diagonal, has_costs;
  char cells[MOST_SIDE][MOST_SIDE];
  Cost costs[MOST_SIDE][MOST_SIDE];
} Case;

typedef struct {
  Cost cost;
  int32_t count;
} Optimum;

// Its floor is walled up from `most_floor` on.
static Case draw_case(Random *random, int32_t least_side, int32_t most_side, int32_t most_floor) {
  Case board = {.width = least_side + random_below(random, most_side - least_side + 1)};
  board.height = least_side + random_below(random, most_side - least_side + 1);
  board.diagonal = random_below(random, 2);
  board.has_costs = random_below(random, 2);
  const int32_t least_cost = random_below(random, 3) > 0, spread = 1 << random_below(random, 8);
  const int32_t walls = random_below(random, 40);
  for (int32_t y = 0; y < board.height; y++) {
    for (int32_t x = 0; x < board.width; x++) {
      board.cells[y][x] = random_below(random, 100) < walls || most_floor-- <= 0 ? '#' : '.';
      board.costs[y][x] = board.has_costs ? least_cost + random_below(random, spread + 1) : 1;
    }
  }
  for (int32_t i = random_below(random, 1 + most_side / 2); i > 0; i--) {
    board.cells[random_below(random, board.height)][random_below(random, board.width)] = 'B';
  }
  for (int32_t i = random_below(random, most_side / 2); i >= 0; i--) {
    const int32_t margin = random_below(random, 20) > 0;
    board.cells[margin + random_below(random, board.height - 2 * margin)]
               [margin + random_below(random, board.width - 2 * margin)] = 'A';
  }
  return board;
}

static Puzzle *parse_case(const Case *board) {
  Capture rows, costs;
  capture_open(&rows);
  capture_open(&costs);
  for (int32_t y = 0; y < board->height; y++) {
    fprintf(rows.stream, "%.*s\n", board->width, board->cells[y]);
    for (int32_t x = 0; x < board->width; x++) {
      fprintf(costs.stream, "%" PRI_COST "%c", board->costs[y][x],
              x + 1 < board->width ? ';' : '\n');
    }
  }
  capture_close(&rows);
  capture_close(&costs);
  Source source = source_from_bytes("board", rows.text, rows.size);
  PuzzleOption given[] = {{"neighbours", board->diagonal ? "8" : "4", NULL},
                          {"costs", costs.text, NULL}};
  const PuzzleOptions options = {given, board->has_costs ? 2 : 1};
  Puzzle *puzzle = puzzle_parse(&fence_frontend, &source, &options, &(Error){0});
  assert_non_null(puzzle);
  source_free(&source);
  memory_free(rows.text);
  memory_free(costs.text);
  return puzzle;
}

// Whether one can walk from the cell to an intruder. Walls up what it has tried.
static bool leaks(Case *board, int32_t x, int32_t y, bool from_outside) {
  if (x < 0 || y < 0 || x >= board->width || y >= board->height) {
    return from_outside;
  }
  if (board->cells[y][x] == 'B' || board->cells[y][x] == '#') {
    return board->cells[y][x] == 'B';
  }
  board->cells[y][x] = '#';
  for (int32_t step = 0; step < 9; step++) {
    if ((board->diagonal || step % 2) &&
        leaks(board, x + step % 3 - 1, y + step / 3 - 1, from_outside)) {
      return true;
    }
  }
  return false;
}

// Blocks the floor cells whose bits are set. Infinite if that does not hold, or a bit is too high.
static Cost cost_of_subset(const Case *board, Case *trial, uint32_t subset) {
  memcpy(trial->cells, board->cells, (size_t)board->height * sizeof board->cells[0]);
  Cost cost = 0;
  bool from_outside = true;
  for (int32_t cell = 0; cell < board->width * board->height; cell++) {
    const int32_t x = cell % board->width, y = cell / board->width;
    from_outside &= board->cells[y][x] != 'B';
    if (board->cells[y][x] == '.') {
      trial->cells[y][x] = subset & 1 ? '#' : '.';
      cost += subset & 1 ? board->costs[y][x] : 0;
      subset >>= 1;
    }
  }
  for (int32_t cell = 0; subset == 0 && cell < board->width * board->height; cell++) {
    const int32_t x = cell % board->width, y = cell / board->width;
    if (board->cells[y][x] == 'A' && leaks(trial, x, y, from_outside)) {
      return COST_INFINITE;
    }
  }
  return subset == 0 ? cost : COST_INFINITE;
}

static Optimum brute_force(const Case *board) {
  Optimum best = {COST_INFINITE, 0};
  Case trial = *board;
  for (uint32_t subset = 0; subset < 1U << MOST_FLOOR; subset++) {
    const Cost cost = cost_of_subset(board, &trial, subset);
    best = cost < best.cost ? (Optimum){cost, 0} : best;
    best.count += cost == best.cost && cost != COST_INFINITE;
  }
  return best;
}

static Result solve(const Puzzle *puzzle, const Settings *settings) {
  Result result;
  assert_true(solve_puzzle(puzzle, settings, NULL, NULL, &result, &(Error){0}));
  assert_string_equal(result.failure.message, "");
  return result;
}

static void assert_optimum(const Puzzle *puzzle, Settings settings, Cost optimum) {
  Result result = solve(puzzle, &settings);
  assert_int_equal(result.status, optimum == COST_INFINITE ? STATUS_INFEASIBLE : STATUS_OPTIMAL);
  assert_true(optimum == COST_INFINITE || result.objective == optimum);
  result_free(&result);
}

TEST(every_backend_and_encoding_finds_the_optimum) {
  Random random = {1};
  int32_t held = 0;
  for (int32_t i = 0; i < test_scaled(60); i++) {
    const Case board = draw_case(&random, 3, 5, MOST_FLOOR);
    const Cost optimum = brute_force(&board).cost;
    held += optimum > 0 && optimum != COST_INFINITE;
    Puzzle *puzzle = parse_case(&board);
    for (size_t backend = 0; backend_at(backend); backend++) {
      Settings settings = settings_default();
      settings.backend = backend_at(backend)->name;
      settings.presolve = i % 2;
      const Encoding *const *encoding = driver_for(fence_frontend.problem)->encodings;
      do {
        settings.encoding = backend_at(backend)->model == MODEL_NONE ? NULL : (*encoding)->name;
        assert_optimum(puzzle, settings, optimum);
      } while (settings.encoding && *++encoding);
    }
    puzzle_free(puzzle);
  }
  assert_true(held >= 15);
}

static void assert_distinct(const Lists *answers) {
  for (int32_t i = 0; i < answers->count; i++) {
    for (int32_t j = 0; j < i; j++) {
      const size_t size = (size_t)lists_size(answers, i);
      assert_true(
          size != (size_t)lists_size(answers, j) ||
          memcmp(lists_begin(answers, i), lists_begin(answers, j), size * sizeof(int32_t)) != 0);
    }
  }
}

TEST(optima_are_counted_and_listed) {
  Random random = {2};
  for (int32_t i = 0; i < test_scaled(200); i++) {
    const Case board = draw_case(&random, 3, 5, MOST_FLOOR);
    const Optimum optimum = brute_force(&board);
    Puzzle *puzzle = parse_case(&board);
    Settings settings = settings_default();
    settings.count = i % 2;
    const int32_t wanted = 1 + random_below(&random, 5);
    settings.solutions = wanted;
    Result result = solve(puzzle, &settings);
    assert_true(!settings.count || strtol(result.others.count, NULL, 10) == optimum.count);
    assert_int_equal(result.others.answers.count, MIN(optimum.count, wanted));
    assert_int_equal(result.others.is_complete, optimum.count <= wanted);
    assert_distinct(&result.others.answers);
    result_free(&result);
    puzzle_free(puzzle);
  }
}

TEST(a_few_of_many_optima_are_listed) {
  const Case board = {8, 3, .cells = {"A......B", "########", "A......B"}};
  Puzzle *puzzle = parse_case(&board);
  Settings settings = settings_default();
  for (int32_t wanted = 1; wanted <= 37; wanted += 3) {
    settings.solutions = wanted;
    Result result = solve(puzzle, &settings);
    assert_int_equal(result.others.answers.count, MIN(wanted, 36));
    assert_int_equal(result.others.has_more, wanted < 36);
    assert_distinct(&result.others.answers);
    result_free(&result);
  }
  puzzle_free(puzzle);
}

static bool flow_refutes(const Problem *problem, Cost bound, const char *lines) {
  const Source source = {.name = "flow", .bytes = (char *)lines, .size = strlen(lines)};
  ProofClaim claim;
  const bool holds = claim_build(&claim, problem, bound,
                                 (Reductions){&source, source_span(&source)}, NULL, &(Error){0});
  const bool is_empty_clause = claim.literals.count == 1;
  claim_free(&claim);
  return holds && is_empty_clause;
}

// These are too large for brute force. A fence that is checked and a flow that is checked meet.
TEST(larger_fences_are_proven_by_their_flow) {
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(40); i++) {
    const Case board = draw_case(&random, 10, MOST_SIDE, INT32_MAX);
    Puzzle *puzzle = parse_case(&board);
    const Settings settings = settings_default();
    Result result = solve(puzzle, &settings);
    if (result.status != STATUS_INFEASIBLE && result.objective > 0) {
      assert_int_equal(result.status, STATUS_OPTIMAL);
      Problem problem;
      fence_frontend.lower(puzzle, &problem);
      Capture log;
      capture_open(&log);
      driver_for(problem.type)
          ->log_reductions(&problem, &(PresolveOptions){result.objective - 1, .log = log.stream});
      capture_close(&log);
      assert_true(flow_refutes(&problem, result.objective - 1, log.text));
      assert_false(flow_refutes(&problem, result.objective, log.text));
      memory_free(log.text);
      problem_free(&problem);
    }
    result_free(&result);
    puzzle_free(puzzle);
  }
}

TEST(a_flow_that_breaks_a_rule_refutes_nothing) {
  const Case board = {4, 1, .cells = {"A..B"}};
  Puzzle *puzzle = parse_case(&board);
  Problem problem; // its edges are 0-1, 0-source and 1-sink
  fence_frontend.lower(puzzle, &problem);
  assert_true(flow_refutes(&problem, 0, "flow 0 1\nflow 1 -1\nflow 2 1\n"));
  assert_true(flow_refutes(&problem, 0, "flow 0 -1\nflow 1 1\nflow 2 -1\n"));
  assert_false(flow_refutes(&problem, 1, "flow 0 2\nflow 1 -2\nflow 2 2\n"));
  assert_false(flow_refutes(&problem, 1, "flow 0 1\nflow 1 -1\nflow 2 2\n"));
  assert_false(flow_refutes(&problem, 0, "flow 2 1\n"));
  assert_false(flow_refutes(&problem, 0, "flow 0 1\nflow 1 -1\n"));
  assert_false(flow_refutes(&problem, 0, "flow 0 1\nflow 1 -1\nflow 3 1\n"));
  assert_false(flow_refutes(&problem, 0, "flow 2 999999999999999999\n"));
  problem_free(&problem);
  puzzle_free(puzzle);
}

TEST(the_claim_without_a_flow_is_refuted_just_below_the_optimum) {
  Random random = {4};
  for (int32_t i = 0; i < test_scaled(40); i++) {
    const Case board = draw_case(&random, 3, 5, MOST_FLOOR);
    const Cost optimum = brute_force(&board).cost;
    Puzzle *puzzle = parse_case(&board);
    for (Cost below = 0; below <= 1; below++) {
      const ProofRequest request = {.bound = cost_less(optimum, below)};
      Capture files[PROOF_FILE_COUNT] = {0};
      assert_int_equal(proof_make(puzzle, &request, NULL, files, &(Error){0}),
                       below == 1 || optimum == COST_INFINITE);
      for (size_t file = 0; file < PROOF_FILE_COUNT; file++) {
        memory_free(files[file].text);
      }
    }
    puzzle_free(puzzle);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_backend_and_encoding_finds_the_optimum),
      cmocka_unit_test(optima_are_counted_and_listed),
      cmocka_unit_test(a_few_of_many_optima_are_listed),
      cmocka_unit_test(larger_fences_are_proven_by_their_flow),
      cmocka_unit_test(a_flow_that_breaks_a_rule_refutes_nothing),
      cmocka_unit_test(the_claim_without_a_flow_is_refuted_just_below_the_optimum),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
