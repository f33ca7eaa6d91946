// A 0-1 program as its own model.
#include "encoders/program/encoding.h"

#include "encoders/pb/program_cnf.h"

static void to_program(const Problem *problem, const EncodeOptions *options, Program *program) {
  (void)options;
  *program = program_clone(&problem->program);
  for (int32_t column = 0; column < program->column_count; column++) {
    program->columns[column].item = column;
  }
}

static void to_cnf(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  program_model_to_cnf(to_program, problem, options, formula);
}

const Encoding program_direct_encoding = {
    .name = "direct",
    .description = "a variable for each column and a constraint for each row",
    .uses_amo = true,
    .to_cnf = to_cnf,
    .to_program = to_program,
};
