#include "base/output.h"
#include "frontends/nullifier/map.h"
#include "tests/unit.h"

#include <string.h>

static Puzzle *parse(const char *text, const char *symbols, Error *error) {
  Source source = source_from_bytes("map", text, strlen(text));
  const PuzzleOptions options = {&(PuzzleOption){"symbols", symbols, NULL}, symbols != NULL};
  Puzzle *puzzle = puzzle_parse(frontend_at(0), &source, &options, error);
  source_free(&source);
  return puzzle;
}

// Every text is the map e.. over .#e.
static void assert_read(const char *text, const char *symbols, const char *printed, bool warns) {
  Error error;
  Puzzle *puzzle = parse(text, symbols, &error);
  if (!puzzle) {
    fail_msg("%s\n%s", text, error.message);
    return;
  }
  const Grid *grid = &map_of(puzzle)->grid;
  const uint8_t cells[] = {CELL_EMITTER, CELL_EMPTY,   CELL_EMPTY,
                           CELL_EMPTY,   CELL_BLOCKED, CELL_EMITTER};
  if (grid->width != 3 || grid->height != 2 || memcmp(grid->cells, cells, sizeof cells) != 0 ||
      (strstr(puzzle->notes.text, "warning") != NULL) != warns) {
    fail_msg("%s\nwas read as %dx%d, warning '%s'", text, grid->width, grid->height,
             puzzle->notes.text);
  }
  Capture out;
  capture_open(&out);
  puzzle->frontend->write(puzzle, out.stream);
  capture_close(&out);
  assert_string_equal(out.text, printed);
  memory_free(out.text);
  puzzle_free(puzzle);
}

TEST(each_notation_is_printed_as_it_came) {
  static const char *const texts[] = {
      "e..\n.#e\n",
      "e  \n #e\n",
      "100\n0#1\n",
      "700\n0#7\n",
      "1 0 0\n0 # 1\n",
      "e,.,.\n.,#,e\n",
      "e,,\n,#,e\n",
      "e; ; \n ;#;e\n",
      "e\t\t\n\t#\te\n",
      "[[e, , ],\n [ ,#,e]]\n",
      "[[e, , ],[ ,#,e]]\n",
      "[[1,0,0],\n [0,#,1]]\n",
      "[[1 0 0]\n [0 # 1]]\n",
      "[\"e..\",\n \".#e\"]\n",
      "[[\"e\",\"\",\"\"],[\"\",\"#\",\"e\"]]\n",
      "[['e',' ',' '],[' ','#','e']]\n",
  };
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    assert_read(texts[i], NULL, texts[i], false);
  }
  assert_read("X__\n_#X\n", "_XO", "X__\n_#X\n", false);
}

TEST(habits_of_saving_and_typing_change_nothing) {
  static const char *const cases[][2] = {
      {"E..\r\n.#E", "e..\n.#e\n"},
      {"\n\n  e..  \n\t.#e\n  \n", "e..\n.#e\n"},
      {"\te..\n\t.#e\n", "e..\n.#e\n"},
      {"Level seven\n\n# seed 1\n// see\ne..\n.#e\n# the end\n", "e..\n.#e\n"},
      {"3, 2\ne..\n.#e\n", "e..\n.#e\n"},
      {"My map:\n```\ne..\n.#e\n```\nAny ideas?\n", "e..\n.#e\n"},
      {"\"e..\"\n\".#e\"\n", "e..\n.#e\n"},
      {"sep=;\n\"e\";\"\";\"\"\n\"\";\"#\";\"e\"\n", "e;;\n;#;e\n"},
      {",,\nMy map,,\n,,\ne,.,.\n.,#,e\n,,\n", "e,.,.\n.,#,e\n"},
      {"1,,\n,#,1\n", "1,0,0\n0,#,1\n"},
      {"1.0,0.0,0.000e+00\n0.0,#,1.0\n", "1,0,0\n0,#,1\n"},
      {"  [ [e, , ],\n    [ ,#,e], ]", "[[e, , ],\n [ ,#,e]]\n"},
      {"[e, , ]\n[ ,#,e]\n", "[[e, , ],\n [ ,#,e]]\n"},
      {"[\n [\n  \"e\",\n  \".\",\n  \".\"\n ],\n [\".\", \"#\", \"e\",]\n]\n",
       "[[\"e\",\".\",\".\"],\n [\".\",\"#\",\"e\"]]\n"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_read(cases[i][0], NULL, cases[i][1], false);
  }
}

TEST(doubtful_readings_come_with_a_warning) {
  assert_read("e\n #e\n", NULL, "e  \n #e\n", true);
  assert_read("e\n\t#\te\n", NULL, "e\t\t\n\t#\te\n", true);
  assert_read("map\ne..\n.#e\n", NULL, "e..\n.#e\n", true);
  assert_read("e,.,\n.,#,e\n", NULL, "e,.,.\n.,#,e\n", true);
}

TEST(faults_are_named_with_their_place) {
  static const char *const cases[][2] = {
      {"", "map:1:1: there is no map"},
      {"e..\n\n..e\n", "map:2:1: a blank line inside the map"},
      {"e..\n.e\n", "map:2:1: rows differ in length: this one has 2 cells, and the first has 3"},
      {"e..\n.xe\n", "map:2:2: unknown symbol 'x'"},
      {"ex.\n..e\n", "map:1:2: unknown symbol 'x'"},
      {"X.XXX\n.....\n", "map:1:1: unknown symbol 'X'"},
      {"x,,\n,,e\n", "map:1:1: unknown symbol 'x'"},
      {"  x\ne  \n", "map:1:3: unknown symbol 'x'"},
      {"e.\xc3\xa9\n...\n...\n", "map:1:3: unknown symbol '\xc3\xa9'"},
      {"e..\n.n.\n", "map:2:2: the map already holds a nullifier"},
      {"nee\n...\n", "map:1:1: the map already holds a nullifier"},
      {"10\n02\n", "map:2:2: the map already holds a nullifier"},
      {"13\n01\n", "map:1:2: unknown symbol '3'"},
      {"e\xe2\x80\xa6"
       "e\xe2\x80\xa6\n........\n",
       "map:1:2: unknown symbol"},
      {"e,ee\n.,.\n", "map:1:3: a cell is one symbol, not 'ee'"},
      {"[[e, ],\n [e, ]", "map:2:7: expected a row or the closing bracket"},
      {"[[e, ,\n [e, ]]", "map:1:2: this row has no closing bracket"},
      {"[[e, ],[e]]", "map:1:8: rows differ in length"},
      {"[[e]] [[e]]", "map:1:7: expected nothing after the last bracket"},
      {"[]", "map:1:1: this row has no cells"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Error error = {0};
    assert_null(parse(cases[i][0], NULL, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    error.message[strlen(cases[i][1])] = '\0';
    assert_string_equal(error.message, cases[i][1]);
  }
}

TEST(a_line_of_map_symbols_is_a_row_and_never_a_comment) {
  Error error;
  Puzzle *puzzle = parse("# e\n###\n   \n", NULL, &error);
  assert_non_null(puzzle);
  assert_int_equal(map_of(puzzle)->grid.height, 3);
  assert_int_equal(map_of(puzzle)->target_count, 1);
  puzzle_free(puzzle);
}

TEST(a_comment_that_could_be_a_row_is_warned_of) {
  Error error;
  Puzzle *puzzle = parse("e..e....\n# xe..e.\n........\n", NULL, &error);
  assert_non_null(puzzle);
  assert_non_null(strstr(puzzle->notes.text, "map:2:1: this line was taken for a comment"));
  puzzle_free(puzzle);
}

TEST(spaces_between_symbols_are_cells_and_warned_of) {
  Error error;
  Puzzle *puzzle = parse("e . .\n. . e\n", NULL, &error);
  assert_non_null(puzzle);
  assert_int_equal(map_of(puzzle)->grid.width, 5);
  assert_non_null(strstr(puzzle->notes.text, "spaces between the symbols"));
  puzzle_free(puzzle);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_notation_is_printed_as_it_came),
      cmocka_unit_test(habits_of_saving_and_typing_change_nothing),
      cmocka_unit_test(doubtful_readings_come_with_a_warning),
      cmocka_unit_test(faults_are_named_with_their_place),
      cmocka_unit_test(a_line_of_map_symbols_is_a_row_and_never_a_comment),
      cmocka_unit_test(a_comment_that_could_be_a_row_is_warned_of),
      cmocka_unit_test(spaces_between_symbols_are_cells_and_warned_of),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
