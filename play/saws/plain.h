// The plain strategy: reachability alone picks the coin, the arrival and the route.
#pragma once

#include "play/saws/planner.h"

typedef struct {
  PlannedRoute route;
  bool to_coin; // or it only dodges
} PlainPlan;

// With `seek`, the shortest route to a coin after which the unit can dodge on. Without, or if the
// unit would starve first, a route that dodges for a while; it is empty if a hit is forced.
// The backend has `seconds` in all, and the source is PLAN_BY_BACKEND only if it did everything.
PlainPlan plain_plan(Planner *planner, Timetable *timetable, const Race *race, bool seek,
                     double seconds);
