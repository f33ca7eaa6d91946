#include "tests/support/sample_puzzles.h"

#include "base/output.h"
#include "driver/solve.h"
#include "tests/unit.h"

#include <string.h>

typedef struct {
  const char *frontend;
  const char *text; // or NULL, to generate it
  int32_t side;
  const char *option, *value;
} Recipe;

// A model that is no set cover, with side * side variables.
static bool generate_model(const GenerateOptions *shape, FILE *out, Error *error) {
  (void)error;
  const int32_t count = shape->width * shape->height;
  fputs("min:", out);
  for (int32_t i = 1; i <= count; i++) {
    fprintf(out, " +%d x%d", 1 + i % 3, i);
  }
  fputs(" ;\n", out);
  for (int32_t i = 1; i + 3 <= count; i++) {
    fprintf(out, "+2 x%d +3 x%d +2 x%d -1 x%d >= 3 ;\n", i, i + 1, i + 2, i + 3);
  }
  return true;
}

static Puzzle *cook(const Recipe *recipe) {
  size_t index = 0;
  while (strcmp(frontend_at(index)->name, recipe->frontend) != 0) {
    index++;
  }
  const Frontend *frontend = frontend_at(index);
  Capture text;
  capture_open(&text);
  const int32_t side = recipe->side ? recipe->side : -1;
  const GenerateOptions shape = {side, side, .tick = -1, .crossing = -1, .density = -1, .seed = 1};
  Error error;
  assert_true(recipe->text ? fputs(recipe->text, text.stream) >= 0
                           : (frontend->generate ? frontend->generate
                                                 : generate_model)(&shape, text.stream, &error));
  capture_close(&text);
  Source source = source_from_bytes("sample", text.text, text.size);
  PuzzleOptions options = {0};
  if (recipe->option) {
    puzzle_options_add(&options, frontend_option_named(frontend, recipe->option), recipe->value,
                       NULL);
  }
  Puzzle *puzzle = puzzle_parse(frontend, &source, &options, &error);
  assert_non_null(puzzle);
  puzzle_options_free(&options);
  source_free(&source);
  memory_free(text.text);
  return puzzle;
}

Puzzle *sample_puzzle(size_t index) {
  static const Recipe recipes[SAMPLE_PUZZLE_COUNT] = {
      {"nullifier", .text = "e.e...e.e\n.e..e..e.\ne...e...e\n..e...e..\ne.e.e.e.e\n"},
      {"hitting-set", .text = "p hs 6 6\n1 2\n2 3\n1 3\n4 5\n5 6\n4 6\n"},
      {"nullifier", .text = "e.e..e\n.e..e.\ne...e.\n", .option = "hits", .value = "2"},
      {"model", .side = 3},
      {"centaur", .side = 4, .option = "barriers", .value = "min"},
      {"saws", .option = "horizon", .value = "4",
       .text = "saws tick=1\nU.$.................\n....................\n....................\n"
               "....................\n....................\n....................\n"
               "....................\n....................\n....................\n"
               "....................\n....................\n"},
      {"fence", .text = ".#..\n.A.#\n#...\n"},
      {"route", .text = "S.G\n#^#\n"},
  };
  return cook(&recipes[index]);
}

Cost sample_optimum(const Puzzle *puzzle) {
  const Settings settings = settings_default();
  Result result;
  assert_true(solve_puzzle(puzzle, &settings, NULL, NULL, &result, &(Error){0}));
  assert_int_equal(result.status, STATUS_OPTIMAL);
  result_free(&result);
  return result.objective;
}

Puzzle *large_puzzle(size_t index) {
  static const Recipe recipes[LARGE_PUZZLE_COUNT] = {
      {"nullifier", .side = 80},
      {"nullifier", .side = 80, .option = "hits", .value = "2"},
      {"model", .side = 80},
      {"centaur", .side = 40, .option = "barriers", .value = "min"},
      {"saws", .option = "horizon", .value = "40"},
  };
  return cook(&recipes[index]);
}
