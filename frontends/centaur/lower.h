// From a farm to a graph cut and back: a field is a vertex, and an open passage an edge.
#pragma once

#include "core/problem.h"
#include "frontends/centaur/rules.h"

void farm_lower(const Farm *farm, const Rules *rules, Problem *problem);

// The cut's passages, with other open ones if the rules ask for more, in reading order.
IntVec farm_raise(const Farm *farm, const Rules *rules, const GraphCut *graph, const IntVec *cut);
