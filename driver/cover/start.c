// The cover that a library starts from: plain local search on a small problem, and the first steps
// of the heuristics on a large one. They get an incumbent of their own, so their bounds stay there.
#include "driver/cover/portfolio.h"

#include "backends/cover/local_search.h"

#define SMALL_COVER 100
#define STEPS_PER_COLUMN 300
#define STEPS_PER_POLL 5000
#define WORK_PER_COLUMN 200000 // roughly in nanoseconds
#define WORK_PER_TURN 10000000
#define MOST_WORK 1000000000

static void search_locally(const Task *task, const IntVec *start) {
  LocalSearch *search = local_search_new(&task->problem->cover, start, task->plan->settings.seed);
  for (int32_t left = start->count * STEPS_PER_COLUMN; left > 0 && !task_should_stop(task);
       left -= STEPS_PER_POLL) {
    local_search_run(search, MIN(left, STEPS_PER_POLL), task->incumbent->lower);
    incumbent_offer(task->incumbent, local_search_best(search), NULL);
  }
  local_search_free(search);
}

static void improve_briefly(const Task *task, const IntVec *start) {
  Incumbent own;
  incumbent_init(&own, task->problem, (Goal){.limit = COST_INFINITE});
  incumbent_offer(&own, start, NULL);
  const Settings *settings = &task->plan->settings;
  Scheduler *scheduler = scheduler_new(&(Task){task->problem, task->plan, &own, task->deadline},
                                       METHODS_HEURISTIC, settings->memory_limit);
  Error no_room; // the start is then what it was
  for (int64_t left = MIN((int64_t)start->count * WORK_PER_COLUMN, MOST_WORK);
       left > 0 && !incumbent_gap_closed(&own) && !task_should_stop(task) &&
       scheduler_turn(scheduler, WORK_PER_TURN, settings->threads, &no_room);
       left -= WORK_PER_TURN) {
    incumbent_offer(task->incumbent, &own.best, NULL);
  }
  scheduler_free(scheduler);
  incumbent_free(&own);
}

void cover_start(const Task *task) {
  Solution start;
  IntVec *const columns = &start.items;
  const Problem *problem = task->problem;
  if (incumbent_best(task->incumbent, &start) ||
      driver_for(problem->type)->first_solution(problem, columns)) {
    incumbent_offer(task->incumbent, columns, NULL);
    const bool is_small = columns->count <= SMALL_COVER && !set_cover_has_sides(&problem->cover);
    (is_small ? search_locally : improve_briefly)(task, columns);
  }
  vec_free(columns);
}
