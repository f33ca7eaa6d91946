// Random graphs and farms for tests, and their smallest cuts by brute force.
#pragma once

#include "base/random.h"
#include "core/problem.h"
#include "frontends/centaur/farm.h"

// Clusters of up to 12 vertices in all, with parallel edges, and half the time a source and a sink.
Problem random_cut_problem(Random *random);

// Tries every set of vertices.
Cost brute_force_cut(const GraphCut *graph);

// Whether these are distinct edges whose removal solves the problem.
bool is_cut(const GraphCut *graph, const IntVec *edges);

// The optimum that the native search proves.
Cost swept_cut(const GraphCut *graph);

Farm random_farm(Random *random, int32_t width, int32_t height, double density);
bool farms_equal(const Farm *first, const Farm *second);
