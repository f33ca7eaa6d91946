// Emitted models of small random maps, held against enumeration.
#include "base/output.h"
#include "base/random.h"
#include "driver/emit/built.h"
#include "driver/emit/decode.h"
#include "driver/emit/emit.h"
#include "formats/model/scan.h"
#include "tests/unit.h"

enum { WIDTH = 4, HEIGHT = 2, MOST_VARIABLES = 10 };

static Puzzle *puzzle_from(const char *text) {
  Source source = source_from_bytes("map", text, strlen(text));
  Error error;
  Puzzle *puzzle = puzzle_parse(NULL, &source, &(PuzzleOptions){0}, &error);
  assert_non_null(puzzle);
  source_free(&source);
  return puzzle;
}

// Returns whether the clauses were held.
static bool write_with_room(const Problem *problem, const Plan *plan, int32_t room, Capture *text) {
  BuiltModel model = {problem, plan, plan->format->optimises ? 2 : 5, .room = room};
  Error error;
  assert_true(built_model_make(&model, &error));
  capture_open(text);
  assert_true(
      format_write(plan->format, &model.file, &(WriteOptions){text->stream, "", true, 0}, NULL));
  capture_close(text);
  const bool held = model.held.count > 0;
  built_model_free(&model);
  return held;
}

static void compare_held_and_encoded_again(const char *format, const char *input) {
  Puzzle *puzzle = puzzle_from(input);
  Settings settings = settings_default();
  settings.format = format;
  Plan plan;
  Problem problem;
  Error error;
  assert_true(plan_for_emitting(&plan, &settings, puzzle->frontend->problem, &error));
  puzzle->frontend->lower(puzzle, &problem);
  Capture whole, text;
  assert_true(write_with_room(&problem, &plan, HOLD_ALL, &whole));
  bool held = false;
  for (int32_t room = 0; !held; room++) {
    held = write_with_room(&problem, &plan, room, &text);
    assert_true(room > 0 || !held);
    assert_string_equal(text.text, whole.text);
    memory_free(text.text);
  }
  memory_free(whole.text);
  problem_free(&problem);
  puzzle_free(puzzle);
}

TEST(a_cnf_is_the_same_whether_held_or_encoded_again) {
  compare_held_and_encoded_again("wcnf-old", "e...e\n..e.e\n");
  compare_held_and_encoded_again("cnf", "p hs 5 2\n2 4\n4 5\n"); // two variables are unused
}

// By the checker alone; COST_INFINITE if there is no answer.
static Cost optimum_of(const Puzzle *puzzle) {
  Problem problem;
  puzzle->frontend->lower(puzzle, &problem);
  Cost best = COST_INFINITE;
  for (uint32_t set = 0; set < 1U << problem.cover.column_count; set++) {
    IntVec solution = {0};
    Answer answer = {0};
    Error error;
    for (int32_t column = 0; set >> column; column++) {
      if (set >> column & 1) {
        vec_push(&solution, column);
      }
    }
    puzzle->frontend->raise(puzzle, &problem, &solution, &answer);
    best = puzzle->frontend->check(puzzle, &answer, &error) ? MIN(best, answer.count) : best;
    vec_free(&answer);
    vec_free(&solution);
  }
  problem_free(&problem);
  return best;
}

// Tries every assignment. Each must break a constraint or decode; returns the best that does.
static Cost best_decoded(const Source *model, int32_t variable_count) {
  Cost best = COST_INFINITE;
  for (uint32_t bits = 0; bits < 1U << variable_count; bits++) {
    char text[2 + MOST_VARIABLES] = "v ";
    for (int32_t i = 0; i < variable_count; i++) {
      text[2 + i] = (char)('0' + (bits >> i & 1));
    }
    Source answer = source_from_bytes("answer", text, 2 + (size_t)variable_count);
    Decoded decoded;
    Error error;
    if (decode_answer(model, &answer, &decoded, &error)) {
      assert_false(decoded.result.edited);
      best = MIN(best, decoded.result.answer.count);
    } else if (!strstr(error.message, "break the constraint")) {
      fail_msg("%s", error.message);
    }
    decoded_free(&decoded);
    source_free(&answer);
  }
  return best;
}

// False if the model is too large to enumerate.
static bool compare_with_optimum(const Format *format, Random *random) {
  char map[] = "....\n....\n";
  for (int32_t cell = 0; cell < WIDTH * HEIGHT; cell++) {
    map[cell + cell / WIDTH] = "..ee#"[random_below(random, 5)];
  }
  map[0] = '.';
  Puzzle *puzzle = puzzle_from(map);
  const PuzzleOptions options = {0};
  EmitRequest request = {.settings = settings_default(),
                         .puzzle_options = &options,
                         .shuffle = random_below(random, 2),
                         .comments = true};
  request.settings.format = format->name;
  request.settings.presolve = random_below(random, 3) == 0;
  request.settings.question = ASK_AT_MOST;
  request.settings.at_most = random_below(random, 4) - 1;
  request.settings.seed = random_next(random);
  Capture text;
  EmitSummary summary;
  Error error;
  capture_open(&text);
  assert_true(emit_model(puzzle, &request, text.stream, &summary, &error));
  capture_close(&text);
  Source model = source_from_bytes("model", text.text, text.size);
  Scan scan;
  assert_true(scan_start(&scan, format, &model, NULL, &error));
  const bool small = scan.reader.variable_count <= MOST_VARIABLES;
  if (small) {
    const Cost optimum = optimum_of(puzzle);
    assert_int_equal(best_decoded(&model, scan.reader.variable_count),
                     optimum <= request.settings.at_most ? optimum : COST_INFINITE);
  }
  scan_free(&scan);
  source_free(&model);
  memory_free(text.text);
  puzzle_free(puzzle);
  return small;
}

TEST(every_solution_decodes_and_the_best_is_the_optimum) {
  const int32_t cases = test_scaled(30);
  for (size_t i = 0; format_at(i); i++) {
    Random random = {i};
    int32_t compared = 0;
    for (int32_t round = 0; round < cases; round++) {
      compared += compare_with_optimum(format_at(i), &random);
    }
    assert_true(compared > cases / 2);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_cnf_is_the_same_whether_held_or_encoded_again),
      cmocka_unit_test(every_solution_decodes_and_the_best_is_the_optimum),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
