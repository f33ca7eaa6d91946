// The 0-1 side of the pipeline: building a program, and handing it to GLPK.
#include "backends/mip/glpk.h"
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

// The best solution as values of the program's columns, or NULL if its items do not spell it out.
static bool *starting_values(const Task *task, const Program *program, Cost objective) {
  Solution best;
  if (!incumbent_best(task->incumbent, &best)) {
    return NULL;
  }
  bool *in_best = vec_to_marks(&best.items, task->problem->type->item_count(task->problem));
  bool *values = NEW(bool, program->column_count);
  int64_t cost = 0;
  for (int32_t i = 0; i < program->column_count; i++) {
    values[i] = program->columns[i].item != NO_ITEM && in_best[program->columns[i].item];
    cost += values[i] ? program->columns[i].cost : 0;
  }
  memory_free(in_best);
  vec_free(&best.items);
  if (cost == objective && program_holds(program, values)) {
    return values;
  }
  memory_free(values);
  return NULL;
}

bool solve_with_glpk(const Task *task, Error *error) {
  if (task_should_stop(task)) {
    return true;
  }
  const double begun = clock_seconds();
  const Cost bound = incumbent_cutoff(task->incumbent);
  Program program = {0};
  encode(task->problem, task->plan, bound, task->deadline, &program);
  // An incumbent prunes as the bounding row does, without slowing every pivot.
  bool *start = starting_values(task, &program, cost_less(bound, -1));
  if (!start && bound != COST_INFINITE) {
    program_bound_objective(&program, bound);
  }
  incumbent_credit(task->incumbent, "glpk");
  incumbent_model(task->incumbent,
                  (ModelSize){program.column_count, program.row_count, program.terms.items.count});
  const double encoded = clock_seconds();
  incumbent_stage(task->incumbent, "encode", encoded - begun);

  const Encoding *encoding = task->plan->encoding;
  const GlpkJob job = {.problem = task->problem,
                       .program = &program,
                       .bound = bound,
                       .separator = encoding->separator ? encoding->separator(task->problem) : NULL,
                       .start = start,
                       .incumbent = task->incumbent,
                       .deadline = task->deadline,
                       .memory_limit = task->plan->settings.memory_limit};
  const bool succeeded = glpk_solve(&job, error);
  incumbent_stage(task->incumbent, "solve", clock_seconds() - encoded);
  if (job.separator) {
    job.separator->destroy(job.separator);
  }
  memory_free(start);
  program_free(&program);
  return succeeded;
}
