// Users' models. Whatever parses must lower to a program that gives values the same verdict and
// the same objective as the checker does, and must read its own answer back.
#include "base/output.h"
#include "frontends/model/model.h"

extern const Frontend model_frontend;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
  if (!holds) {
    abort();
  }
}

static void compare_with_program(const Puzzle *puzzle, const Answer *answer) {
  Problem problem;
  model_lower(puzzle, &problem);
  IntVec items = model_lower_answer(puzzle, &problem, answer);
  bool *values = vec_to_marks(&items, problem.program.column_count);
  require(program_holds(&problem.program, values) == model_check(puzzle, answer, &(Error){0}));
  require(problem_cost(&problem, &items) == model_objective(puzzle, answer));
  memory_free(values);
  vec_free(&items);
  problem_free(&problem);
}

static void read_back(const Puzzle *puzzle, const Answer *answer) {
  Capture text;
  capture_open(&text);
  model_print_verdict(puzzle, VERDICT_SOLUTION, text.stream);
  model_print(puzzle, answer, false, text.stream);
  capture_close(&text);
  const Source source = {"answer", text.text, .size = text.size};
  Answer again = {0};
  require(model_read_answer(puzzle, &source, &again, &(Notes){0}, &(Error){0}));
  require(again.count == answer->count);
  for (int32_t i = 0; i < again.count; i++) {
    require(again.at[i] == answer->at[i]);
  }
  vec_free(&again);
  memory_free(text.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { MOST_VARIABLES = 1000 };
  Source source = source_from_bytes("model", (const char *)data, size);
  Puzzle *puzzle = puzzle_parse(&model_frontend, &source, &(PuzzleOptions){0}, &(Error){0});
  const Model *model = puzzle ? model_of(puzzle) : NULL;
  if (model && model->reader.variable_count < MOST_VARIABLES) {
    Answer answer = {0};
    for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
      if (model_kind(model, variable) == VARIABLE_BINARY && size >> variable % 3 & 1) {
        vec_push(&answer, variable);
      }
    }
    compare_with_program(puzzle, &answer);
    read_back(puzzle, &answer);
    vec_free(&answer);
  }
  puzzle_free(puzzle);
  source_free(&source);
  return 0;
}
