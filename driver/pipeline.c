#include "driver/pipeline.h"

typedef struct {
  Work work;
  const Task *task;
  double stage_start;
} Pipeline;

bool pipeline_goal(const Problem *problem, const Plan *plan, Goal *goal, Error *error) {
  const Settings *settings = &plan->settings;
  const bool bounded = settings->question == ASK_AT_MOST;
  *goal = (Goal){MIN(problem->limit, settings_at_most(settings)), bounded || problem->any_will_do,
                 .gap = settings->gap};
  if (problem->any_will_do && (bounded || settings->gap > 0)) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply where the answer's size is fixed",
                bounded ? "at-most" : "gap");
  }
  if (problem->any_will_do && (settings->solutions > 0 || settings->count)) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply where the answer's size is fixed",
                settings->count ? "count" : "solutions");
  }
  return true;
}

static void end_stage(Pipeline *pipeline, const char *name) {
  const double now = clock_seconds();
  incumbent_stage(pipeline->task->incumbent, name, now - pipeline->stage_start);
  pipeline->stage_start = now;
}

static void publish_first_solution(const Task *task) {
  const Plan *plan = task->plan;
  const bool wanted = plan->model == MODEL_NONE || plan->assist != ASSIST_NONE;
  IntVec items = {0};
  if (wanted && plan->driver->first_solution &&
      plan->driver->first_solution(task->problem, &items)) {
    incumbent_offer(task->incumbent, &items, NULL);
    if (plan->model == MODEL_NONE && plan->driver->first_bound) {
      incumbent_raise_bound(task->incumbent, plan->driver->first_bound(task->problem), NULL);
    }
  }
  vec_free(&items);
}

static bool assist_library(Pipeline *pipeline, const Task *task, Error *error) {
  const Plan *plan = task->plan;
  if (plan->assist != ASSIST_NONE && plan->driver->start && !task_should_stop(task)) {
    plan->driver->start(task);
    end_stage(pipeline, "start");
  }
  if (plan->assist != ASSIST_BOUNDS || !plan->driver->assist || task_should_stop(task)) {
    return true;
  }
  const bool succeeded = plan->driver->assist(task, error);
  end_stage(pipeline, "assist");
  return succeeded;
}

static bool solve_special(const Task *task, Problem *special, Error *error) {
  Plan plan = *task->plan;
  plan.encoding = plan.encoding ? driver_for(special->type)->encodings[0] : NULL;
  const Presolved same_items = {.kernel = *special};
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, task->incumbent, &same_items);
  const bool succeeded = pipeline_run(&(Task){special, &plan, &incumbent, task->deadline}, error);
  incumbent_free(&incumbent);
  problem_free(special);
  return succeeded;
}

static bool solve_kernel(Pipeline *pipeline, const Task *task, Error *error) {
  const Plan *plan = task->plan;
  // For a library that is part of presolve, and another program gets the model as it is.
  const bool may_specialise =
      plan->model == MODEL_NONE || (plan->settings.presolve && !plan->backend->is_external);
  Problem special;
  if (may_specialise && plan->driver->specialise && !task_should_stop(task) &&
      plan->driver->specialise(task->problem, &special)) {
    return solve_special(task, &special, error);
  }
  if (plan->model != MODEL_NONE && !assist_library(pipeline, task, error)) {
    return false;
  }
  if (task_should_stop(task)) {
    return true;
  }
  if (plan->model == MODEL_NONE) {
    const bool succeeded = plan->backend->solve(task, error);
    end_stage(pipeline, "search");
    return succeeded;
  }
  const bool takes_parts = (plan->settings.presolve || task->problem->is_rolled) &&
                           plan->driver->solve_in_parts &&
                           (!plan->backend->is_external || plan->driver->parts_suit_external);
  return takes_parts ? plan->driver->solve_in_parts(task, plan->backend->solve, error)
                     : plan->backend->solve(task, error);
}

static IntVec kernel_items(const Task *kernel, const IntVec *start) {
  const Problem *whole = kernel->incumbent->parent->problem;
  const Presolved *presolved = kernel->incumbent->presolved;
  bool *in_start = vec_to_marks(start, whole->type->item_count(whole));
  IntVec items = {0};
  for (int32_t item = 0; item < kernel->problem->type->item_count(kernel->problem); item++) {
    if (in_start[postsolve_item(presolved, item)]) {
      vec_push(&items, item);
    }
  }
  memory_free(in_start);
  return items;
}

// Gives the kernel what presolve has left of the whole's solution, and asks only for a better one.
static void hand_down_start(const Task *kernel, const IntVec *start) {
  Incumbent *incumbent = kernel->incumbent;
  const Presolved *presolved = incumbent->presolved;
  IntVec items = kernel->problem->is_rolled ? vec_clone(start) : kernel_items(kernel, start);
  const ProblemDriver *driver = kernel->plan->driver;
  if (!presolved->origin || (driver->complete && driver->complete(kernel->problem, &items))) {
    incumbent_offer(incumbent, &items, NULL);
  }
  incumbent->goal.limit = cost_less(incumbent_cutoff(incumbent->parent), presolved->forced.cost);
  vec_free(&items);
}

static bool run_stages(Work *work, Error *error) {
  Pipeline *pipeline = CONTAINER_OF(work, Pipeline, work);
  const Task *task = pipeline->task;
  const Plan *plan = task->plan;
  const bool has_start = task->incumbent->upper != COST_INFINITE;
  if (!plan->backend->only_builds) {
    publish_first_solution(task);
    end_stage(pipeline, "start");
    if (task_should_stop(task)) {
      return true;
    }
  }
  Presolved presolved = {.kernel = *task->problem};
  const bool presolves = plan->settings.presolve && plan->driver->presolve;
  if (presolves) {
    const PresolveOptions options = {task->incumbent->goal.limit, plan->settings.threads,
                                     task->deadline, NULL};
    plan->driver->presolve(task->problem, &options, &presolved);
  }
  end_stage(pipeline, "presolve");

  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, task->incumbent, &presolved);
  incumbent_raise_bound(&incumbent, presolved.lower_bound, NULL);
  const Task kernel = {&presolved.kernel, plan, &incumbent, task->deadline};
  if (has_start) {
    hand_down_start(&kernel, &task->incumbent->best);
  }
  const bool succeeded = plan->backend->only_builds ? plan->backend->solve(&kernel, error)
                                                    : solve_kernel(pipeline, &kernel, error);
  incumbent_free(&incumbent);
  if (presolves) {
    presolved_free(&presolved);
  }
  return succeeded;
}

bool pipeline_run(const Task *task, Error *error) {
  // A puzzle's options may make its problem a variant of the one planned for, as side rules do.
  Plan plan = *task->plan;
  plan.driver = driver_for(task->problem->type);
  const Task own = {task->problem, &plan, task->incumbent, task->deadline};
  Pipeline pipeline = {{run_stages}, &own, clock_seconds()};
  return memory_run_apart(&pipeline.work, error);
}
