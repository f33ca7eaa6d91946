// Solves the bot's timed reachability problems on a backend, within a time limit.
#pragma once

#include "driver/plan.h"
#include "play/saws/strategy/order.h"
#include "play/saws/strategy/race.h"

typedef enum {
  PLAN_BY_BACKEND,
  // By the native search, because the backend:
  PLAN_LATE,
  PLAN_BUSY, // was still at a late route
  PLAN_FAILED,
  PLAN_NO_TIME, // was not asked, as the match's time is short
  PLAN_SOURCES,
} PlanSource;

enum { PLAN_MAX_TICKS = SAWS_STARVATION };

typedef struct {
  int32_t count;
  int32_t tiles[PLAN_MAX_TICKS]; // after each of the next ticks
  PlanSource source;
} PlannedRoute;

typedef struct Planner Planner;

// Solves by `plan`, which is for reach_type. A library gets a thread of its own.
Planner *planner_new(const Plan *plan);
void planner_free(Planner *planner);

// A problem with no goal yet: leave the tile after that tick, and meet no saw.
void planner_pose(Problem *problem, Timetable *timetable, int32_t tick, int32_t tile,
                  int32_t horizon);

// A shortest route to a goal, of which none lies before `earliest`; empty if there is none. Waits
// at most `seconds`, which may be INFINITY, for the backend.
PlannedRoute planner_solve(Planner *planner, const Problem *problem, int32_t earliest,
                           double seconds);

// The same for the route that carries out an order.
PlannedRoute planner_route(Planner *planner, Timetable *timetable, const Race *race,
                           const Order *order, double seconds);
