// Two kinds of question go to the backend: which coin can be reached first, and whether the unit
// can then dodge for some ticks more. If it cannot, that arrival is forbidden and the first
// question is asked again. Of the timetable, only the places of the saws are used.
#include "play/saws/plain.h"

#include "base/deadline.h"

enum { DODGE_TICKS = 8 }; // a unit that is trapped is hit within a few ticks

typedef struct {
  Planner *planner;
  Timetable *timetable;
  double until; // on the clock
  PlanSource source;
} PlainQueries;

static PlannedRoute ask(PlainQueries *queries, const Problem *problem, int32_t earliest) {
  const bool answered = queries->source == PLAN_BY_BACKEND;
  PlannedRoute route = planner_solve(queries->planner, problem, earliest,
                                     answered ? queries->until - clock_seconds() : 0);
  route.source = queries->source = answered ? route.source : queries->source;
  return route;
}

static PlannedRoute dodge(PlainQueries *queries, int32_t tick, int32_t tile, int32_t ticks) {
  Problem problem;
  planner_pose(&problem, queries->timetable, tick, tile, ticks);
  for (int32_t last = 0; last < SAWS_TILES; last++) {
    problem.reach.states[reach_state(&problem.reach, last, ticks)] |= REACH_GOAL;
  }
  const PlannedRoute route = ask(queries, &problem, ticks);
  problem_free(&problem);
  return route;
}

static PlannedRoute seek_coin(PlainQueries *queries, const Race *race) {
  Problem problem;
  const int32_t horizon = MAX(1, MIN(race->my_last_meal - race->tick, PLAN_MAX_TICKS));
  planner_pose(&problem, queries->timetable, race->tick, race->me, horizon);
  Reach *reach = &problem.reach;
  for (int32_t tick = 1; tick <= horizon; tick++) {
    reach->states[reach_state(reach, race->coins[0], tick)] |= REACH_GOAL;
    reach->states[reach_state(reach, race->coins[1], tick)] |= REACH_GOAL;
  }
  PlannedRoute route = ask(queries, &problem, 1);
  while (route.count > 0) {
    const int32_t coin = route.tiles[route.count - 1];
    if (dodge(queries, race->tick + route.count, coin, DODGE_TICKS).count > 0) {
      break;
    }
    reach->states[reach_state(reach, coin, route.count)] = REACH_BLOCKED;
    route = ask(queries, &problem, route.count);
  }
  problem_free(&problem);
  return route;
}

PlainPlan plain_plan(Planner *planner, Timetable *timetable, const Race *race, bool seek,
                     double seconds) {
  PlainQueries queries = {planner, timetable, clock_seconds() + seconds, PLAN_BY_BACKEND};
  PlainPlan plan = {0};
  if (seek) {
    plan.route = seek_coin(&queries, race);
  }
  plan.to_coin = plan.route.count > 0;
  if (!plan.to_coin) {
    // The second half only shows that the first ends in no trap.
    plan.route = dodge(&queries, race->tick, race->me, 2 * DODGE_TICKS);
    plan.route.count /= 2;
  }
  plan.route.source = queries.source;
  return plan;
}
