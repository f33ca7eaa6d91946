// Seeded timed reachability problems for tests, and their optima by a plain search.
#pragma once

#include "base/random.h"
#include "core/problem.h"

// Random gaps, blocked states and goals, some of which hold only in certain ticks.
Problem reach_case(Random *random, int32_t width, int32_t height, int32_t horizon);

// COST_INFINITE if there is no solution.
Cost reach_case_optimum(const Reach *reach);

bool reach_case_is_route(const Reach *reach, const IntVec *solution);
