// A starting cover from local search, for the libraries to prove.
#include "driver/cover/portfolio.h"

#include "backends/cover/greedy.h"
#include "backends/cover/local_search.h"

#define START_STEPS_PER_COLUMN 300
#define START_MAX_STEPS 1000000

void cover_start(const Task *task) {
  const SetCover *cover = &task->problem->cover;
  Solution solution = {0};
  if (record_best(task->record, &solution) || cover_greedy(cover, &solution)) {
    const int64_t steps = MIN((int64_t)solution.count * START_STEPS_PER_COLUMN, START_MAX_STEPS);
    cover_improve(cover, &solution, 0, steps, task->plan->settings.seed);
    record_solution(task->record, &solution, NULL);
  }
  vec_free(&solution);
}

bool cover_solve_auto(const Task *task, Error *error) {
  cover_start(task);
  const Plan plan = plan_with_model(task->plan, MODEL_PROGRAM);
  Task handed = *task;
  handed.plan = &plan;
  return solve_with_glpk(&handed, error);
}
