// An order becomes a problem with one goal state, in which saws block their tiles. The solver's
// thread takes one problem at a time; if its answer is late, it is dropped, and the thread gets no
// more work until it has come back.
#include "play/saws/planner.h"

#include "backends/reach/sweep.h"
#include "base/thread.h"
#include "driver/method.h"

#include <math.h>
#include <string.h>

struct Planner {
  Plan plan;
  Work serving, solving;
  Thread thread;
  pthread_mutex_t lock; // guards the two flags
  pthread_cond_t changed;
  bool busy, closing;
  // These belong to the thread while it is busy.
  Problem problem;
  Deadline deadline;
  Solution solution;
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
  const Plan *plan = &planner->plan;
  const int32_t limit = planner->problem.limit;
  Reduction reduction;
  plan->method->presolve(&planner->problem, limit, &planner->deadline, &reduction);
  Incumbent incumbent;
  incumbent_init(&incumbent, (Goal){.limit = limit, .any_will_do = true});
  incumbent_raise_bound(&incumbent, limit, NULL); // the only goal lies in the last tick
  const Task task = {&reduction.kernel, plan, &incumbent, &planner->deadline};
  const bool solved = plan->backend->solve(&task, error);
  Solution best = {0};
  if (solved && incumbent_best(&incumbent, &best)) {
    planner->solution = reduction_lift(&reduction, &best);
  }
  vec_free(&best);
  incumbent_free(&incumbent);
  reduction_free(&reduction);
  return solved;
}

static bool serve(Work *work, Error *error) {
  Planner *planner = CONTAINER_OF(work, Planner, serving);
  pthread_mutex_lock(&planner->lock);
  while (!planner->closing) {
    if (!planner->busy) {
      pthread_cond_wait(&planner->changed, &planner->lock);
      continue;
    }
    pthread_mutex_unlock(&planner->lock);
    memory_guard(&planner->solving, error); // a failure leaves no solution, which is counted
    pthread_mutex_lock(&planner->lock);
    planner->busy = false;
    pthread_cond_signal(&planner->changed);
  }
  pthread_mutex_unlock(&planner->lock);
  return true;
}

static bool has_thread(const Planner *planner) {
  return planner->plan.model != MODEL_NONE;
}

Planner *planner_new(const Plan *plan, Error *error) {
  Planner *planner = NEW(Planner, 1);
  planner->plan = *plan;
  planner->serving.run = serve;
  planner->solving.run = solve;
  pthread_condattr_t monotonic;
  pthread_condattr_init(&monotonic);
  pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init(&planner->changed, &monotonic);
  pthread_condattr_destroy(&monotonic);
  pthread_mutex_init(&planner->lock, NULL);
  if (has_thread(planner) && !thread_start(&planner->thread, &planner->serving, error)) {
    planner->plan.model = MODEL_NONE;
    planner_free(planner);
    return NULL;
  }
  return planner;
}

void planner_free(Planner *planner) {
  if (has_thread(planner)) {
    pthread_mutex_lock(&planner->lock);
    planner->closing = true;
    planner->deadline.cancelled = true;
    pthread_cond_signal(&planner->changed);
    pthread_mutex_unlock(&planner->lock);
    thread_join(&planner->thread, &(Error){0});
  }
  problem_free(&planner->problem);
  vec_free(&planner->solution);
  pthread_cond_destroy(&planner->changed);
  pthread_mutex_destroy(&planner->lock);
  memory_free(planner);
}

static bool is_busy(Planner *planner) {
  pthread_mutex_lock(&planner->lock);
  const bool busy = planner->busy;
  pthread_mutex_unlock(&planner->lock);
  return busy;
}

// Sets the thread to work, and says whether it was done in time.
static bool solve_within(Planner *planner, double seconds) {
  const double limit = clock_seconds() + fmin(seconds, 1e6);
  const struct timespec until = {(time_t)limit, (long)((limit - floor(limit)) * 1e9)};
  planner->deadline.at = limit;
  pthread_mutex_lock(&planner->lock);
  planner->busy = true;
  pthread_cond_signal(&planner->changed);
  for (int code = 0; planner->busy && code == 0;) {
    code = pthread_cond_timedwait(&planner->changed, &planner->lock, &until);
  }
  const bool done = !planner->busy;
  pthread_mutex_unlock(&planner->lock);
  return done;
}

// The route of a solution, which is checked, as it may come from a library; empty if it is wrong.
static Route route_of(const Reach *reach, const Solution *solution, PlanSource source) {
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
  PlanSource source = !has_thread(planner) ? PLAN_BY_BACKEND
                      : seconds <= 0       ? PLAN_NO_TIME
                      : is_busy(planner)   ? PLAN_BUSY
                                           : PLAN_LATE;
  if (source == PLAN_LATE) {
    problem_free(&planner->problem);
    vec_free(&planner->solution);
    pose(&planner->problem, timetable, race, order);
    if (solve_within(planner, seconds)) {
      const Route route = route_of(&planner->problem.reach, &planner->solution, PLAN_BY_BACKEND);
      if (route.count > 0) {
        return route;
      }
      source = deadline_passed(&planner->deadline) ? PLAN_LATE : PLAN_FAILED;
    }
  }
  Problem problem;
  Solution solution = {0};
  pose(&problem, timetable, race, order);
  reach_sweep(&problem.reach, order->ticks, &solution);
  const Route route = route_of(&problem.reach, &solution, source);
  vec_free(&solution);
  problem_free(&problem);
  return route;
}
