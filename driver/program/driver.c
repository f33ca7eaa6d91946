// How the pipeline solves a 0-1 program.
#include "driver/task.h"
#include "encoders/program/encoding.h"

static void presolve(const Problem *problem, const PresolveOptions *options, Presolved *presolved) {
  (void)options;
  *presolved = (Presolved){.kernel = *problem};
  presolved->kernel.program = program_clone(&problem->program);
}

static bool solve_native(const Task *task, Error *error) {
  (void)task;
  return FAIL(error, ERROR_INPUT, "the native backend has no search for a general 0-1 model");
}

static bool solve_auto(const Task *task, Error *error) {
  const Plan plan = plan_with_model(task->plan, MODEL_PROGRAM);
  Task with_library = *task;
  with_library.plan = &plan;
  return plan.backend->solve(&with_library, error);
}

const ProblemDriver program_driver = {
    .type = &program_type,
    .encodings = (const Encoding *const[]){&program_direct_encoding, NULL},
    .presolve = presolve,
    .solve_native = solve_native,
    .solve_auto = solve_auto,
};
