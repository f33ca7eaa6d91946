// A worker takes one problem at a time. If its answer is late, that is dropped, and no other is
// started until it has come back.
#include "play/saws/planner.h"

#include "backends/reach/sweep.h"
#include "base/worker.h"
#include "driver/pipeline.h"

#include <string.h>

struct Planner {
  Plan plan;
  Work solving;
  Worker worker;
  bool has_worker; // that is yet to be joined
  // These belong to the worker until it is done.
  Problem problem;
  Deadline deadline;
  Incumbent incumbent;
};

void planner_pose(Problem *problem, Timetable *timetable, int32_t tick, int32_t tile,
                  int32_t horizon) {
  reach_problem_init(problem, SAWS_WIDTH, SAWS_HEIGHT, horizon);
  Reach *reach = &problem->reach;
  reach->start = tile;
  memcpy(reach->floor, timetable->floor, SAWS_TILES * sizeof(bool));
  for (int32_t ahead = 1; ahead <= horizon; ahead++) {
    const uint8_t *saws = timetable_at(timetable, tick + ahead)->saws;
    uint8_t *states = &reach->states[reach_state(reach, 0, ahead)];
    for (int32_t at = 0; at < SAWS_TILES; at++) {
      states[at] = saws[at] > 0 ? REACH_BLOCKED : 0;
    }
  }
}

static bool solve(Work *work, Error *error) {
  Planner *planner = CONTAINER_OF(work, Planner, solving);
  return pipeline_run(
      &(Task){&planner->problem, &planner->plan, &planner->incumbent, &planner->deadline}, error);
}

Planner *planner_new(const Plan *plan) {
  Planner *planner = NEW(Planner, 1);
  planner->plan = *plan;
  planner->solving.run = solve;
  return planner;
}

static void retire_worker(Planner *planner) {
  if (planner->has_worker) {
    planner->deadline.cancelled = true;
    worker_join(&planner->worker, &(Error){0}); // a failure leaves no solution, which is counted
    planner->has_worker = false;
  }
  if (planner->problem.type) {
    incumbent_free(&planner->incumbent);
    problem_free(&planner->problem);
  }
}

void planner_free(Planner *planner) {
  retire_worker(planner);
  memory_free(planner);
}

static bool is_busy(Planner *planner) {
  return planner->has_worker && !worker_wait(&planner->worker, 0);
}

// Sets a worker on a copy of the problem, and says whether it was done in time.
static bool solve_within(Planner *planner, const Reach *reach, int32_t earliest, double seconds) {
  retire_worker(planner);
  reach_problem_init(&planner->problem, SAWS_WIDTH, SAWS_HEIGHT, reach->horizon);
  Reach *copy = &planner->problem.reach;
  copy->start = reach->start;
  memcpy(copy->floor, reach->floor, SAWS_TILES * sizeof(bool));
  memcpy(copy->states, reach->states, (size_t)reach_state(reach, 0, reach->horizon + 1));
  incumbent_init(&planner->incumbent, &planner->problem, (Goal){.limit = reach->horizon});
  incumbent_raise_bound(&planner->incumbent, earliest, NULL);
  planner->deadline = deadline_in(seconds, NULL);
  planner->has_worker =
      worker_start(&planner->worker, memory_scope_current(), &planner->solving, &(Error){0});
  return !planner->has_worker || worker_wait(&planner->worker, seconds);
}

// Says whether the solution is right, since it may come from a library. It may be empty.
static bool read_route(const Reach *reach, const IntVec *solution, PlannedRoute *route) {
  int32_t from = reach->start;
  for (route->count = 0; route->count < MIN(solution->count, reach->horizon); route->count++) {
    const int32_t tile = solution->at[route->count] % SAWS_TILES;
    if (!reach_is_free(reach, tile, route->count + 1) ||
        move_between(saws_point(from), saws_point(tile)) == MOVE_COUNT) {
      return false;
    }
    route->tiles[route->count] = from = tile;
  }
  return route->count == 0 || reach_is_goal(reach, from, route->count);
}

PlannedRoute planner_solve(Planner *planner, const Problem *problem, int32_t earliest,
                           double seconds) {
  const Reach *reach = &problem->reach;
  PlannedRoute route = {.source = PLAN_BY_BACKEND};
  if (planner->plan.model != MODEL_NONE) {
    if (seconds <= 0 || is_busy(planner)) {
      route.source = seconds <= 0 ? PLAN_NO_TIME : PLAN_BUSY;
    } else if (solve_within(planner, reach, earliest, seconds) &&
               incumbent_gap_closed(&planner->incumbent) &&
               read_route(reach, &planner->incumbent.best, &route)) {
      return route;
    } else {
      route.source =
          is_busy(planner) || deadline_passed(&planner->deadline) ? PLAN_LATE : PLAN_FAILED;
    }
  }
  IntVec solution = {0};
  reach_sweep(reach, reach->horizon, &solution);
  read_route(reach, &solution, &route);
  vec_free(&solution);
  return route;
}

PlannedRoute planner_route(Planner *planner, Timetable *timetable, const Race *race,
                           const Order *order, double seconds) {
  Problem problem;
  planner_pose(&problem, timetable, race->tick, race->me, order->ticks);
  Reach *reach = &problem.reach;
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    const int32_t tile = timetable->next[race->me][move];
    if (tile != NO_TILE && !move_set_has(order->openings, move)) {
      reach->states[reach_state(reach, tile, 1)] = REACH_BLOCKED;
    }
  }
  reach->states[reach_state(reach, order->tile, order->ticks)] = REACH_GOAL;
  const PlannedRoute route = planner_solve(planner, &problem, order->ticks, seconds);
  problem_free(&problem);
  return route;
}
