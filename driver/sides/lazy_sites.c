#include "driver/sides/lazy_sites.h"

#include "backends/sides/repair.h"

// Past either of these, all sites hold.
#define MOST_ROUNDS 8
#define MOST_BROKEN 20 // in one round

typedef struct {
  Incumbent relaxed;
  const Task *task;
  Deadline deadline; // of the round
} SiteRound;

// Where some items choose a second column of a site, those columns.
static IntVec broken_sites(const SetCover *cover, const IntVec *items) {
  bool *is_used = NEW(bool, cover->column_count);
  IntVec broken = {0};
  for (int32_t i = 0; i < items->count; i++) {
    if (items->at[i] < cover->column_count) {
      const int32_t site = set_cover_site(cover, items->at[i]);
      if (is_used[site]) {
        vec_push(&broken, site);
      }
      is_used[site] = true;
    }
  }
  memory_free(is_used);
  return broken;
}

// The round ends early once the repairs cost more than is left to gain without them.
static void pass_up(Incumbent *relaxed, const IntVec *items, const char *backend) {
  SiteRound *round = CONTAINER_OF(relaxed, SiteRound, relaxed);
  const Task *task = round->task;
  IntVec repaired;
  if (side_repair(&task->problem->cover, items, &repaired)) {
    incumbent_offer(task->incumbent, &repaired, backend);
  }
  vec_free(&repaired);
  const Cost cost = problem_cost(relaxed->problem, items);
  if (cost_less(task->incumbent->upper, cost) > MAX(cost - relaxed->lower, 0)) {
    round->deadline.cancelled = true;
  }
}

// Solves with the sites of `kinds`, and finds those that its last answer broke.
static bool take_round(const Task *task, int32_t *kinds, TaskSolver *solve, IntVec *broken,
                       Error *error) {
  Presolved same_items = {.kernel = *task->problem};
  same_items.kernel.cover.sides.kinds = kinds;
  SiteRound round = {.task = task, .deadline = {.parent = task->deadline}};
  incumbent_init_kernel(&round.relaxed, task->incumbent, &same_items);
  round.relaxed.pass_up = pass_up;
  const bool succeeded =
      solve(&(Task){&same_items.kernel, task->plan, &round.relaxed, &round.deadline}, error);
  *broken = broken_sites(&task->problem->cover, &round.relaxed.best);
  incumbent_free(&round.relaxed);
  return succeeded;
}

bool solve_with_lazy_sites(const Task *task, TaskSolver *solve, Error *error) {
  const SetCover *cover = &task->problem->cover;
  int32_t *kinds = NEW(int32_t, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    kinds[column] = NO_SITE;
  }
  bool succeeded = true, goes_on = true, needs_all = false;
  for (int32_t round = 1; goes_on && !needs_all; round++) {
    IntVec broken;
    succeeded = take_round(task, kinds, solve, &broken, error);
    for (int32_t i = 0; i < broken.count; i++) {
      const int32_t end = set_cover_site_end(cover, broken.at[i]);
      for (int32_t column = broken.at[i]; column < end; column++) {
        kinds[column] = cover->sides.kinds[column];
      }
    }
    goes_on = succeeded && broken.count > 0 && !task_should_stop(task);
    needs_all = round == MOST_ROUNDS || broken.count > MOST_BROKEN;
    vec_free(&broken);
  }
  memory_free(kinds);
  return goes_on ? solve(task, error) : succeeded;
}
