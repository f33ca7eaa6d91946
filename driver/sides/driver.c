// How the pipeline solves a set cover with side rules.
#include "driver/optima.h"
#include "driver/task.h"
#include "encoders/cover/encoding.h"

static bool solve_with_library(const Task *task, Error *error) {
  const Plan plan = plan_with_model(task->plan, MODEL_PROGRAM);
  Task with_library = *task;
  with_library.plan = &plan;
  return plan.backend->solve(&with_library, error);
}

const ProblemDriver side_cover_driver = {
    .type = &side_cover_type,
    .encodings = (const Encoding *const[]){&cover_direct_encoding, NULL},
    .count_optima = optima_count_covers,
    .solve_native = solve_with_library,
    .solve_auto = solve_with_library,
};
