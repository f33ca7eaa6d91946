// Finds the route that carries out an order, by solving it as timed reachability.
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

typedef struct {
  int32_t count;
  int32_t tiles[ORDER_MAX_TICKS]; // after each of the next ticks
  PlanSource source;
} Route;

typedef struct Planner Planner;

// Solves by `plan`, which is for reach_type. A library gets a thread of its own.
Planner *planner_new(const Plan *plan);
void planner_free(Planner *planner);

// Waits at most `seconds`, which may be INFINITY, for the backend. The route is empty if there is
// none.
Route planner_route(Planner *planner, Timetable *timetable, const Race *race, const Order *order,
                    double seconds);
