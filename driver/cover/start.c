// The cover that a library starts from: plain local search on a small problem, and the first rounds
// of a refiner on a large one. The refiner has an incumbent of its own, so that its bounds stay
// there.
#include "driver/cover/portfolio.h"

#include "backends/cover/greedy.h"
#include "backends/cover/local_search.h"
#include "driver/cover/refine.h"

#define SMALL_COVER 100
#define STEPS_PER_COLUMN 300
#define STEPS_PER_POLL 5000
#define WORK_PER_COLUMN 200000 // roughly in nanoseconds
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

static void refine_briefly(const Task *task, const IntVec *start) {
  Incumbent own;
  incumbent_init(&own, task->problem, (Goal){.limit = COST_INFINITE});
  incumbent_offer(&own, start, NULL);
  const Settings *settings = &task->plan->settings;
  Refiner *refiner = refiner_new(&(Task){task->problem, task->plan, &own, task->deadline},
                                 settings->memory_limit / 2, settings->threads);
  int64_t left = MIN((int64_t)start->count * WORK_PER_COLUMN, MOST_WORK);
  while (left > 0 && !incumbent_gap_closed(&own) && !task_should_stop(task)) {
    left -= refiner_step(refiner, settings->threads);
    incumbent_offer(task->incumbent, &own.best, NULL);
  }
  refiner_free(refiner);
  incumbent_free(&own);
}

void cover_start(const Task *task) {
  IntVec start;
  if (cover_best(task->incumbent, &start) || cover_greedy(&task->problem->cover, &start)) {
    incumbent_offer(task->incumbent, &start, NULL);
    (start.count <= SMALL_COVER ? search_locally : refine_briefly)(task, &start);
  }
  vec_free(&start);
}
