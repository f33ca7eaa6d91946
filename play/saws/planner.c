// An order becomes a problem with one goal state, in which saws block their tiles. A worker takes
// one problem at a time; if its answer is late, it is dropped, and no other is started until it has
// come back.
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

static void pose(Problem *problem, Timetable *timetable, const Race *race, const Order *order) {
  reach_problem_init(problem, SAWS_WIDTH, SAWS_HEIGHT, order->ticks);
  Reach *reach = &problem->reach;
  reach->start = race->me;
  memcpy(reach->floor, timetable->floor, SAWS_TILES * sizeof(bool));
  for (int32_t tick = 1; tick <= order->ticks; tick++) {
    const Sheet *sheet = timetable_at(timetable, race->tick + tick);
    for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
      reach->states[reach_state(reach, tile, tick)] = sheet->saws[tile] > 0 ? REACH_BLOCKED : 0;
    }
  }
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    const int32_t tile = timetable->next[race->me][move];
    if (tile != NO_TILE && !move_set_has(order->openings, move)) {
      reach->states[reach_state(reach, tile, 1)] = REACH_BLOCKED;
    }
  }
  reach->states[reach_state(reach, order->tile, order->ticks)] = REACH_GOAL;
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

// Sets a worker on the problem, and says whether it was done in time.
static bool solve_within(Planner *planner, double seconds) {
  const Cost limit = planner->problem.limit;
  incumbent_init(&planner->incumbent, &planner->problem,
                 (Goal){.limit = limit, .any_will_do = true});
  incumbent_raise_bound(&planner->incumbent, limit, NULL); // the only goal lies in the last tick
  planner->deadline = deadline_in(seconds, NULL);
  planner->has_worker =
      worker_start(&planner->worker, memory_scope_current(), &planner->solving, &(Error){0});
  return !planner->has_worker || worker_wait(&planner->worker, seconds);
}

// The route of a solution, which is checked, as it may come from a library; empty if it is wrong.
static Route route_of(const Reach *reach, const IntVec *solution, PlanSource source) {
  Route route = {.source = source};
  int32_t from = reach->start;
  for (int32_t tick = 1; tick <= reach->horizon && solution->count == reach->horizon; tick++) {
    const int32_t tile = solution->at[tick - 1] % SAWS_TILES;
    if (!reach_is_free(reach, tile, tick) ||
        move_between(saws_point(from), saws_point(tile)) == MOVE_COUNT) {
      return (Route){.source = source};
    }
    route.tiles[route.count++] = from = tile;
  }
  return route;
}

Route planner_route(Planner *planner, Timetable *timetable, const Race *race, const Order *order,
                    double seconds) {
  PlanSource source = planner->plan.model == MODEL_NONE ? PLAN_BY_BACKEND
                      : seconds <= 0                    ? PLAN_NO_TIME
                      : is_busy(planner)                ? PLAN_BUSY
                                                        : PLAN_LATE;
  if (source == PLAN_LATE) {
    retire_worker(planner);
    pose(&planner->problem, timetable, race, order);
    if (solve_within(planner, seconds)) {
      const Route route =
          route_of(&planner->problem.reach, &planner->incumbent.best, PLAN_BY_BACKEND);
      if (route.count > 0) {
        return route;
      }
      source = deadline_passed(&planner->deadline) ? PLAN_LATE : PLAN_FAILED;
    }
  }
  Problem problem;
  IntVec solution = {0};
  pose(&problem, timetable, race, order);
  reach_sweep(&problem.reach, order->ticks, &solution);
  const Route route = route_of(&problem.reach, &solution, source);
  vec_free(&solution);
  problem_free(&problem);
  return route;
}
