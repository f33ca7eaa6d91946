// A column for each binary variable, in order, and then one for each soft clause, which is 1 where
// that may be broken. A variable whose 1 is rewarded is complemented, so that no cost is negative.
#include "frontends/model/model.h"

// A header's line in MPS has room for so many characters of a name.
enum { LONGEST_NAME = 54, NUMBER_ROOM = 11 };

static bool is_letter(char byte) {
  return byte == '_' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static bool is_name_byte(char byte) {
  return is_letter(byte) || (byte >= '0' && byte <= '9') || is_one_of(byte, "().,'");
}

// Whether every solver takes it in an LP file, and gridc has no other use for it there.
static bool is_portable(Span name) {
  for (const char *at = name.begin; at < name.end; at++) {
    if (!is_name_byte(*at)) {
      return false;
    }
  }
  Span rest = name;
  return span_size(name) <= LONGEST_NAME && is_letter(*name.begin) &&
         !span_take_text(&rest, "inf") && !span_take_text(&rest, "nan") &&
         (span_size(name) > 10 || (name.end[-1] >= '0' && name.end[-1] <= '9') ||
          !WORD_AMONG(name, "min", "max", "minimize", "maximize", "minimise", "maximise", "minimum",
                      "maximum", "st", "st.", "s.t.", "subject", "such", "bound", "bounds", "free",
                      "bin", "binary", "binaries", "gen", "general", "generals", "int", "integer",
                      "integers", "semi", "semis", "sos", "end", "lazy", "user", "pwlobj"));
}

// Such as _x_a_#3 for x[a]. No name that is kept has a '#', so the number makes it unique.
static Name replaced_name(Program *program, Span name, int32_t number) {
  char text[LONGEST_NAME + 1] = "_", *end = text + 1;
  for (; name.begin < name.end && end < text + LONGEST_NAME - NUMBER_ROOM; name.begin++) {
    *end++ = (char)(is_name_byte(*name.begin) ? *name.begin : '_');
  }
  end += snprintf(end, NUMBER_ROOM + 1, "#%u", (uint32_t)number);
  return program_name(program, (Span){text, end});
}

typedef struct {
  const Model *model;
  Program *program;
  int32_t *columns; // by variable; NO_ITEM unless it is binary
  WordTable row_names;
} ModelLowering;

static void add_columns(ModelLowering *lowering) {
  const Model *model = lowering->model;
  Program *const program = lowering->program;
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    lowering->columns[variable] = NO_ITEM;
    if (model_kind(model, variable) == VARIABLE_BINARY) {
      DecimalText spare;
      const Span name = model_name(model, variable, &spare);
      lowering->columns[variable] = program_column(
          program, (Column){.name = is_portable(name) ? program_name(program, name)
                                                      : replaced_name(program, name, variable + 1),
                            .cost = llabs(model->costs[variable]),
                            .is_complement = model_rewards(model, variable)});
    }
  }
}

// LP lets rows share a name, and the two sides of a range do. Writers name the rows that have none.
static Name row_name(ModelLowering *lowering, Span name) {
  if (span_size(name) == 0) {
    return (Name){0};
  }
  const int32_t count = lowering->row_names.count;
  const bool is_free = words_add(&lowering->row_names, name) == count &&
                       !WORD_AMONG(name, "obj", "at_most") && !span_starts_with(name, "row_");
  return is_free && is_portable(name)
             ? program_name(lowering->program, name)
             : replaced_name(lowering->program, name, lowering->program->row_count + 1);
}

static void add_side(ModelLowering *lowering, int32_t index, Sense sense, Cost bound) {
  const Program *matrix = &lowering->model->matrix;
  const ModelRow *row = &lowering->model->rows[index];
  Program *const program = lowering->program;
  const int32_t first = matrix->terms.start.at[index], end = matrix->terms.start.at[index + 1];
  for (int32_t i = first; i < end; i++) {
    bound -= model_rewards(lowering->model, matrix->terms.items.at[i])
                 ? program_coefficient(matrix, i)
                 : 0;
  }
  if (llabs(bound) > COST_MOST) { // which no sum reaches
    if (sense == EQUAL || (sense == AT_LEAST) == (bound > 0)) {
      program_row(program, row_name(lowering, row->name), AT_LEAST, 1);
    }
    return;
  }
  for (int32_t i = first; i < end; i++) {
    const int32_t column = lowering->columns[matrix->terms.items.at[i]];
    const Cost coefficient = program_coefficient(matrix, i);
    if (column != NO_ITEM && coefficient != 0) {
      program_term(program, column,
                   program->columns[column].is_complement ? -coefficient : coefficient);
    }
  }
  if (row->is_soft) {
    const Column relaxer = {NAME("broken", index + 1), .cost = row->weight};
    program_term(program, program_column(program, relaxer), 1);
  }
  program_row(program, row_name(lowering, row->name), sense, bound);
}

void model_lower(const Puzzle *puzzle, Problem *problem) {
  const Model *model = model_of(puzzle);
  *problem = (Problem){.type = &program_type, .limit = COST_INFINITE, .program = {0}};
  ModelLowering lowering = {model, &problem->program,
                            .columns = NEW(int32_t, model->reader.variable_count)};
  add_columns(&lowering);
  program_family(&problem->program, "the model's constraints");
  for (int32_t index = 0; index < model->matrix.terms.count; index++) {
    const ModelRow *row = &model->rows[index];
    if (row->is_soft && row->weight == 0) {
      continue; // its column would be free, and make one answer two
    }
    if (row->least > -ROW_UNLIMITED) {
      add_side(&lowering, index, row->least == row->most ? EQUAL : AT_LEAST, row->least);
    }
    if (row->most < ROW_UNLIMITED && (row->least != row->most || row->most == -ROW_UNLIMITED)) {
      add_side(&lowering, index, AT_MOST, row->most);
    }
  }
  memory_free(lowering.columns);
  words_free(&lowering.row_names);
}

void model_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                 Answer *answer) {
  const Model *model = model_of(puzzle);
  bool *chosen = vec_to_marks(solution, problem->program.column_count);
  *answer = (Answer){0};
  for (int32_t variable = 0, column = 0; variable < model->reader.variable_count; variable++) {
    if (model_kind(model, variable) == VARIABLE_BINARY &&
        chosen[column++] != model_rewards(model, variable)) {
      vec_push(answer, variable);
    }
  }
  memory_free(chosen);
}

IntVec model_lower_answer(const Puzzle *puzzle, const Problem *problem, const Answer *answer) {
  (void)problem;
  const Model *model = model_of(puzzle);
  bool *ones = vec_to_marks(answer, model->reader.variable_count);
  IntVec chosen = {0};
  int32_t column = 0;
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    const bool has_column = model_kind(model, variable) == VARIABLE_BINARY;
    if (has_column && ones[variable] != model_rewards(model, variable)) {
      vec_push(&chosen, column);
    }
    column += has_column;
  }
  for (int32_t row = 0; row < model->matrix.terms.count; row++) {
    const bool has_column = model->rows[row].weight > 0;
    if (has_column && !model_row_holds(model, row, ones)) {
      vec_push(&chosen, column);
    }
    column += has_column;
  }
  memory_free(ones);
  return chosen;
}
