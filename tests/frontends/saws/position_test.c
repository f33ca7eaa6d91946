// recorded.jsonl holds three messages of the real match generator, from its match of seed 1.
#include "base/output.h"
#include "frontends/answer.h"
#include "frontends/saws/position.h"
#include "tests/unit.h"

#include <string.h>

#define OPEN_ROW "....................\n"
#define FIVE_ROWS OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW
#define BOARD FIVE_ROWS FIVE_ROWS "#..U..$.............\n"
#define UNITS                                                                                      \
  "\"yourUnit\":{\"x\":0,\"y\":0,\"points\":0,\"lives\":3},"                                       \
  "\"opponentUnit\":{\"x\":19,\"y\":11,\"points\":0,\"lives\":0}"
#define UPDATE "{\"__type\":\"UPDATE\",\"__uid\":5,"

static Puzzle *parse(const char *text, const char *horizon, Error *error) {
  Source source = source_from_bytes("in", text, strlen(text));
  Puzzle *puzzle = puzzle_parse(
      NULL, &source, &(PuzzleOptions){&(PuzzleOption){"horizon", horizon, NULL}, horizon != NULL},
      error);
  source_free(&source);
  return puzzle;
}

static Puzzle *parsed(const char *text) {
  Error error = {0};
  Puzzle *puzzle = parse(text, NULL, &error);
  assert_string_equal(error.message, "");
  assert_ptr_equal(puzzle->frontend, &saws_frontend);
  return puzzle;
}

static void assert_holds(const Error *error, ErrorKind kind, const char *text) {
  if (error->kind != kind || strstr(error->message, text) == NULL) {
    fail_msg("expected \"%s\", got \"%s\"", text, error->message);
  }
}

// The first lines of the recording, and then `more`.
static char *recorded(int32_t lines, const char *more) {
  Source source;
  assert_true(source_read(&source, "tests/frontends/saws/recorded.jsonl", &(Error){0}));
  Span rest = source_span(&source), line;
  for (int32_t i = 0; i < lines; i++) {
    span_take_line(&rest, &line);
  }
  char *text = text_format("%.*s%s", (int)(rest.begin - source.bytes), source.bytes, more);
  source_free(&source);
  return text;
}

static Puzzle *recorded_position(int32_t lines) {
  char *text = recorded(lines, "");
  Puzzle *puzzle = parsed(text);
  memory_free(text);
  return puzzle;
}

static void assert_written_as(Puzzle *puzzle, const char *expected) {
  Capture text;
  capture_open(&text);
  saws_frontend.write(puzzle, text.stream);
  capture_close(&text);
  assert_string_equal(text.text, expected);
  memory_free(text.text);
  puzzle_free(puzzle);
}

TEST(a_seed_gives_the_generators_map_and_coins) {
  Puzzle *puzzle = recorded_position(1);
  const SawsMessage *real = &position_of(puzzle)->state;
  JavaRandom random = java_random(1);
  bool floor[SAWS_TILES];
  Point coins[SAWS_COINS];
  saws_draw_floor(&random, floor);
  saws_draw_first_coins(&random, floor, coins);
  assert_memory_equal(floor, real->floor, sizeof floor);
  assert_memory_equal(coins, real->coins, sizeof coins);
  assert_int_equal(position_tick(position_of(puzzle)), 0);
  puzzle_free(puzzle);
}

TEST(saws_are_where_the_generator_has_them) {
  Puzzle *puzzle = recorded_position(3);
  const SawsMessage *real = &position_of(puzzle)->state;
  assert_int_equal(real->uid, 111);
  assert_int_equal(real->saw_count, saw_count(110));
  for (int32_t i = 0; i < real->saw_count; i++) {
    const Saw saw = saw_scheduled(i, 110);
    assert_memory_equal(&saw, &real->saws[i], sizeof saw);
  }
  puzzle_free(puzzle);
}

TEST(lowering_foresees_the_saws_of_a_later_message) {
  Puzzle *later = recorded_position(3);
  const SawsMessage *real = &position_of(later)->state;
  bool has_saw[SAWS_TILES] = {0};
  for (int32_t i = 0; i < real->saw_count; i++) {
    has_saw[saws_tile(real->saws[i].at)] = true;
  }
  for (int32_t lines = 1; lines <= 2; lines++) {
    Puzzle *puzzle = recorded_position(lines);
    Problem problem;
    saws_frontend.lower(puzzle, &problem);
    const int32_t tick = real->uid - position_of(puzzle)->state.uid;
    for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
      const uint8_t flags = problem.reach.states[reach_state(&problem.reach, tile, tick)];
      assert_int_equal((flags & REACH_BLOCKED) != 0, has_saw[tile]);
    }
    problem_free(&problem);
    puzzle_free(puzzle);
  }
  puzzle_free(later);
}

TEST(a_late_position_leaves_out_only_saws_that_fly_with_others) {
  Puzzle *puzzle = parsed("saws tick=9001\n" BOARD);
  const SawsMessage *kept = &position_of(puzzle)->state;
  assert_true(kept->saw_count < saw_count(9001));
  for (int32_t i = 0; i < saw_count(9001); i++) {
    const Saw saw = saw_scheduled(i, 9001);
    assert_memory_equal(&saw, &kept->saws[i % kept->saw_count], sizeof saw);
  }
  puzzle_free(puzzle);
}

TEST(json_is_written_as_it_was_read) {
  for (int32_t lines = 1; lines <= 3; lines++) {
    Puzzle *puzzle = recorded_position(lines);
    Capture text;
    capture_open(&text);
    saws_frontend.write(puzzle, text.stream);
    capture_close(&text);
    Puzzle *again = parsed(text.text);
    const SawsMessage *first = &position_of(puzzle)->state, *second = &position_of(again)->state;
    assert_int_equal(first->uid, second->uid);
    assert_memory_equal(first->floor, second->floor, sizeof first->floor);
    assert_memory_equal(&first->you, &second->you, sizeof first->you);
    assert_memory_equal(first->coins, second->coins, sizeof first->coins);
    assert_memory_equal(first->saws, second->saws, sizeof first->saws);
    memory_free(text.text);
    puzzle_free(puzzle);
    puzzle_free(again);
  }
}

TEST(text_is_read_as_people_type_it) {
  static const char *const forms[] = {
      "\xef\xbb\xbf"
      "SAWS Tick = 7\r\n" BOARD,
      "Saws ticker, my position\n\n```text\nsaws tick=7\n" BOARD "```\nThanks!",
      "Saws ticker\n  saws version=1 tick: 7 # mine\n\n" FIVE_ROWS "# the middle\n\n" FIVE_ROWS
      "\t# . . u . . $ . . . . . . . . . . . . .  ",
      "\"saws tick=7\",,,\n" FIVE_ROWS FIVE_ROWS
      "\"#\",.,.,U,.,.,$,.,.,.,.,.,.,.,.,.,.,.,.,.\n,,,\n",
  };
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    assert_written_as(parsed(forms[i]), "saws tick=7\n" BOARD);
  }
}

TEST(bad_text_is_named_with_its_place) {
  static const char *const cases[][2] = {
      {BOARD, "in:1:1: expected the line `saws tick=T`"},
      {"saws tick=-1\n" BOARD, "in:1:6: the tick must be a whole number from 0 to 999999999"},
      {"saws tick=1000000000\n" BOARD, "the tick must be"},
      {"saws tick=1.5\n" BOARD, "in:1:12: unexpected '.5'"},
      {"saws version=1\n" BOARD, "the tick is missing"},
      {"saws tick=1 version=2\n" BOARD, "in:1:13: this gridc reads only version 1"},
      {"saws tick=1\n" FIVE_ROWS, "the board has 5 rows, not 11"},
      {"saws tick=1\n" BOARD OPEN_ROW, "in:13:1: '....................' follows the board's 11"},
      {"saws tick=1\n...\n", "in:2:4: this row has 3 cells, not 20"},
      {"saws tick=1\n." BOARD, "in:2:21: this row has more than 20 cells"},
      {"saws tick=1\n#.x.\n", "in:2:3: unknown cell at the start of 'x.'"},
      {"saws tick=1\nUU", "in:2:2: a second unit"},
      {"saws tick=1\n" FIVE_ROWS FIVE_ROWS OPEN_ROW, "the board has no unit"},
      {UPDATE UNITS ",\"coins\":[],\"saws\":[]}", "in:1:1: the INITIAL message"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Error error;
    assert_null(parse(cases[i][0], NULL, &error));
    assert_holds(&error, ERROR_INPUT, cases[i][1]);
  }
  Error error;
  assert_null(parse("saws tick=1\n" BOARD, "10001", &error));
  assert_holds(&error, ERROR_INPUT, "--horizon must be a whole number from 0 to 10000");
}

TEST(bad_json_is_named_with_its_place) {
  static const char *const cases[][2] = {
      {UPDATE UNITS ",\"coins\":[", "bad JSON: ']' expected near end of file"},
      {"{\"__uid\":1,\"commands\":[]}", "in:2:1: expected a message whose \"__type\""},
      {UPDATE "\"coins\":[]}", "\"yourUnit\" is missing"},
      {UPDATE UNITS ",\"coins\":[{\"x\":20,\"y\":0}]}", "coins[0]: \"x\" must be a whole number"},
      {UPDATE UNITS ",\"coins\":[{\"x\":1,\"y\":0.5}]}", "coins[0]: \"y\" must be a whole number"},
      {UPDATE UNITS ",\"coins\":[],\"saws\":[{\"x\":1,\"y\":1,\"direction\":\"UP\"}]}",
       "saws[0]: \"direction\" must be"},
      {"{\"__type\":\"INITIAL\",\"__uid\":0,\"map\":[[true]]}", "an array of 11 rows"},
      {UPDATE "\"yourUnit\":{\"x\":4,\"y\":1,\"points\":0,\"lives\":0},\"opponentUnit\":{\"x\":1,"
              "\"y\":1,\"points\":0,\"lives\":1},\"coins\":[],\"saws\":[]}",
       "in:2:1: the unit has fallen: (4,1) is not floor"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char *text = recorded(1, cases[i][0]);
    Error error;
    assert_null(parse(text, NULL, &error));
    assert_holds(&error, ERROR_INPUT, cases[i][1]);
    memory_free(text);
  }
}

TEST(a_message_has_a_limit_and_stands_alone) {
  SawsMessage *message = NEW(SawsMessage, 1);
  Error error;
  char *text = text_format("{\"a\":\"%*s\"}", SAWS_MAX_MESSAGE, "");
  assert_false(saws_message_parse("peer", text, strlen(text), message, &error));
  assert_holds(&error, ERROR_INPUT, "longer than the limit of 1048576 bytes");
  char *file = recorded(1, text);
  assert_null(parse(file, NULL, &error));
  assert_holds(&error, ERROR_INPUT, "in:2:1: this message is longer than the limit");
  memory_free(file);
  memory_free(text);
  text = recorded(2, "");
  assert_false(saws_message_parse("peer", text, strlen(text), message, &error));
  assert_holds(&error, ERROR_INPUT, "peer:2:1: something follows the message");
  memory_free(text);
  memory_free(message);
}

// Reads and checks.
static bool judge(const char *position, const char *horizon, const char *moves, Error *error) {
  Puzzle *puzzle = parse(position, horizon, error);
  Source source = source_from_bytes("answer", moves, strlen(moves));
  AnswerFile file;
  const bool valid =
      answer_file_read(&file, puzzle, &source, error) && saws_check(puzzle, &file.answer, error);
  vec_free(&file.answer);
  source_free(&source);
  puzzle_free(puzzle);
  return valid;
}

TEST(answers_are_read_as_people_type_them) {
  static const char *const forms[] = {
      "right\r\nRight\r\n\r\nRIGHT",
      "[\"RIGHT\", \"RIGHT\", \"RIGHT\"]",
      "# my way up the map\nRoute\nMoves: RIGHT,RIGHT;RIGHT // done\n",
      "{\"status\": \"optimal\", \"moves\": [\"RIGHT\",\n\"RIGHT\", \"RIGHT\"], \"seconds\": 1}",
  };
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    assert_true(judge("saws tick=5\n" BOARD, NULL, forms[i], &(Error){0}));
  }
  static const char *const slips[][2] = {
      {"RIGT\nRIGHT RIGHT RIGHT", "answer:1:1: 'RIGT' is not UP, DOWN, LEFT, RIGHT or WAIT"},
      {"RIGHT RIGHT\nnorth", "answer:2:1: 'north'"},
      {"no idea", "answer:1:1: 'no'"},
  };
  for (size_t i = 0; i < COUNT_OF(slips); i++) {
    Error error;
    assert_false(judge("saws tick=5\n" BOARD, NULL, slips[i][0], &error));
    assert_holds(&error, ERROR_INPUT, slips[i][1]);
  }
}

TEST(the_checker_names_the_first_fault) {
  static const char *const cases[][2] = {
      {"DOWN", "with move 1 (DOWN, tick 21) the unit leaves the board at (3,-1)"},
      {"LEFT LEFT LEFT", "with move 3 (LEFT, tick 23) the unit falls into the gap at (0,0)"},
      {"RIGHT RIGHT RIGHT", "with move 2 (RIGHT, tick 22) the unit is hit by a saw at (5,0)"},
      {"WAIT RIGHT RIGHT", "the route ends at (5,0), where there is no coin"},
      {"WAIT WAIT RIGHT RIGHT RIGHT", "5 moves are more than the horizon of 4"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Error error;
    assert_false(judge("saws tick=20\n" BOARD, "4", cases[i][0], &error));
    assert_holds(&error, ERROR_INVALID, cases[i][1]);
  }
  assert_true(judge("saws tick=20\n" BOARD, "4", "WAIT RIGHT RIGHT RIGHT", &(Error){0}));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_seed_gives_the_generators_map_and_coins),
      cmocka_unit_test(saws_are_where_the_generator_has_them),
      cmocka_unit_test(lowering_foresees_the_saws_of_a_later_message),
      cmocka_unit_test(a_late_position_leaves_out_only_saws_that_fly_with_others),
      cmocka_unit_test(json_is_written_as_it_was_read),
      cmocka_unit_test(text_is_read_as_people_type_it),
      cmocka_unit_test(bad_text_is_named_with_its_place),
      cmocka_unit_test(bad_json_is_named_with_its_place),
      cmocka_unit_test(a_message_has_a_limit_and_stands_alone),
      cmocka_unit_test(answers_are_read_as_people_type_them),
      cmocka_unit_test(the_checker_names_the_first_fault),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
