// The 0-1 side of the pipeline: building a program, and handing it to a library.
#include "backends/mip/mip.h"
#include "backends/mip/coarse_rows.h"
#include "driver/model.h"
#include "driver/task.h"

static void encode(const Problem *problem, const Plan *plan, Cost bound, const Deadline *deadline,
                   Program *program) {
  plan->encoding->to_program(problem, &(EncodeOptions){.bound = bound}, program);
  if (plan->assist == ASSIST_BOUNDS && plan->driver->add_region_rows) {
    plan->driver->add_region_rows(problem, deadline, program);
  }
}

void model_build_program(const Problem *problem, const Plan *plan, Cost bound,
                         const Deadline *deadline, Program *program) {
  encode(problem, plan, bound, deadline, program);
  if (bound != COST_INFINITE) {
    program_bound_objective(program, bound);
  }
}

// An incumbent prunes as the bounding row does, without slowing every pivot. A row of large costs
// is worse still, so the library then optimises without one.
static bool wants_bounding_row(const MipJob *job) {
  for (int32_t column = 0; column < job->program->column_count; column++) {
    if (job->program->columns[column].cost > LARGEST_SAFE_COEFFICIENT) {
      return false;
    }
  }
  bool *start = NEW(bool, job->program->column_count);
  const bool has_start = mip_best_values(job, start);
  memory_free(start);
  return !has_start;
}

static bool run_library(const Task *task, bool must_bound, Error *error) {
  const double begun = clock_seconds();
  const MipLibrary *library = task->plan->backend->mip;
  const Encoding *encoding = task->plan->encoding;
  Program program = {0};
  const MipJob job = {.problem = task->problem,
                      .program = &program,
                      .bound = incumbent_cutoff(task->incumbent),
                      .separator = encoding->separator ? encoding->separator(task->problem) : NULL,
                      .incumbent = task->incumbent,
                      .deadline = task->deadline,
                      .memory_limit = task->plan->settings.memory_limit};
  encode(task->problem, task->plan, job.bound, task->deadline, &program);
  if (job.bound != COST_INFINITE && (must_bound || wants_bounding_row(&job))) {
    program_bound_objective(&program, job.bound);
  }
  incumbent_credit(task->incumbent, library->name);
  incumbent_model(task->incumbent,
                  (ModelSize){program.column_count, program.row_count, program.terms.items.count});
  const double encoded = clock_seconds();
  incumbent_stage(task->incumbent, "encode", encoded - begun);

  const bool succeeded = library->solve(&job, error);
  incumbent_stage(task->incumbent, "solve", clock_seconds() - encoded);
  if (job.separator) {
    job.separator->destroy(job.separator);
  }
  program_free(&program);
  return succeeded;
}

// Where costs are so large that the library's tolerances hide a step of the objective, it is asked
// for a better solution by a row, which is enforced exactly, until it finds that there is none.
bool solve_with_mip(const Task *task, Error *error) {
  for (bool is_first = true; !task_should_stop(task); is_first = false) {
    const Cost before = task->incumbent->upper;
    if (!run_library(task, !is_first, error)) {
      return false;
    }
    if (!is_first && task->incumbent->upper == before && !task_should_stop(task)) {
      return FAIL(error, ERROR_FAILURE, "%s gave values that do not satisfy its model",
                  task->plan->backend->mip->name);
    }
  }
  return true;
}
