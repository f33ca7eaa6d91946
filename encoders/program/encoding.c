// A 0-1 program as its own model.
#include "encoders/program/encoding.h"

static void to_program(const Problem *problem, const EncodeOptions *options, Program *program) {
  (void)options;
  *program = program_clone(&problem->program);
  for (int32_t column = 0; column < program->column_count; column++) {
    program->columns[column].item = column;
  }
}

const Encoding program_direct_encoding = {
    .name = "direct",
    .description = "a variable for each column and a constraint for each row",
    .to_program = to_program,
};
