// The MIP library and the SAT library on one problem. They share its incumbent, so each prunes by
// the other's solutions, and the first to close the gap ends both.
#include "base/parallel.h"
#include "base/worker.h"
#include "driver/task.h"

// On one thread. A library cannot resume, so its turns grow, and most of its time goes to the last.
#define FIRST_TURN_SECONDS 0.1
#define TURN_GROWTH 3

enum { RUNNER_COUNT = 2 };

typedef struct {
  Work work;
  Plan plan;
  Task task;
  Error failure; // it has given way, unless this is ERROR_NONE
} Racer;

typedef struct {
  ParallelFor loop;
  const Task *task;
  Racer runners[RUNNER_COUNT];
} LibraryRace;

static bool run_library(Work *work, Error *error) {
  const Racer *runner = CONTAINER_OF(work, Racer, work);
  return runner->plan.backend->solve(&runner->task, error);
}

// In a scope of its own, so that a runner that fails leaves all its memory to the other.
static void run(const Task *task, Racer *runner, double seconds, int64_t memory) {
  const Deadline deadline = deadline_in(seconds, task->deadline);
  runner->plan.settings.memory_limit = memory;
  runner->task = (Task){task->problem, &runner->plan, task->incumbent, &deadline};
  if (task_should_stop(task) || memory_run_apart(&runner->work, &runner->failure)) {
    runner->failure.kind = ERROR_NONE;
  }
}

static void run_beside(ParallelFor *loop, Iteration iteration) {
  LibraryRace *race = CONTAINER_OF(loop, LibraryRace, loop);
  run(race->task, &race->runners[iteration.index], 0,
      race->task->plan->settings.memory_limit / RUNNER_COUNT);
}

static bool take_turns(LibraryRace *race, Error *error) {
  const Task *task = race->task;
  double seconds = FIRST_TURN_SECONDS;
  for (int32_t turn = 0; !task_should_stop(task); turn = !turn) {
    Racer *runner = &race->runners[turn];
    const bool is_alone = race->runners[!turn].failure.kind != ERROR_NONE;
    if (runner->failure.kind == ERROR_NONE) {
      run(task, runner, is_alone ? 0 : seconds, task->plan->settings.memory_limit);
    } else if (is_alone) {
      *error = race->runners[race->runners[0].failure.kind == ERROR_MEMORY].failure;
      return false;
    }
    // The better bet gets the longer turns.
    seconds = turn == 0 ? seconds / 2 : seconds * 2 * TURN_GROWTH;
  }
  return true;
}

static bool has_objective(const Problem *problem) {
  for (int32_t item = 0; item < problem->type->item_count(problem); item++) {
    if (!problem->type->item_cost || problem->type->item_cost(problem, item) > 0) {
      return true;
    }
  }
  return false;
}

bool solve_with_both_libraries(const Task *task, Error *error) {
  LibraryRace race = {.loop = {.run = run_beside}, .task = task};
  const bool mip_leads = has_objective(task->problem);
  race.runners[!mip_leads] =
      (Racer){{run_library}, .plan = plan_with_model(task->plan, MODEL_PROGRAM)};
  race.runners[mip_leads] = (Racer){{run_library}, .plan = plan_with_model(task->plan, MODEL_CNF)};
  if (parallel_threads_within(task->plan->settings.threads, WORKER_BYTES) > 1) {
    parallel_for(&race.loop, RUNNER_COUNT, RUNNER_COUNT);
    // If both ran out of memory, each may yet have enough alone.
    for (int32_t i = 0; i < RUNNER_COUNT; i++) {
      Error *failure = &race.runners[i].failure;
      failure->kind = failure->kind == ERROR_MEMORY ? ERROR_NONE : failure->kind;
    }
  }
  return take_turns(&race, error);
}
