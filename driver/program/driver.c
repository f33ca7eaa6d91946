// How the pipeline solves a 0-1 program.
#include "core/program_as_cover.h"
#include "driver/optima.h"
#include "driver/task.h"
#include "encoders/program/encoding.h"
#include "encoders/program/presolve.h"

// The pipeline has already sent a set cover to its own driver.
static bool refuse_native(const Task *task, Error *error) {
  (void)task;
  return FAIL(error, ERROR_INPUT,
              "the native backend solves a model only if it is a set cover, and this one is not: "
              "use --backend auto, glpk or picosat");
}

const ProblemDriver program_driver = {
    .type = &program_type,
    .encodings = (const Encoding *const[]){&program_direct_encoding, NULL},
    .presolve = program_presolve,
    .specialise = program_as_cover,
    .count_optima = optima_count_program,
    .solve_native = refuse_native,
    .solve_auto = solve_with_both_libraries,
};
