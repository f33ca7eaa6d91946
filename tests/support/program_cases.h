// Small seeded 0-1 programs, and their optima by brute force.
#pragma once

#include "base/random.h"
#include "driver/task.h"

// Numbers go up to these. A case draws them evenly, from every order of magnitude, or all close to
// the largest, where a tolerance would blur them.
typedef struct {
  Cost coefficient, cost;
} Magnitudes;

// Rows of every sense whose bounds lie at, or next to, a sum that they can reach.
Problem program_case(Random *random, Magnitudes most);

// A set cover, with rows that are scaled, negated, or hold anyway.
Problem program_case_of_cover(Random *random, Cost most_cost);

Cost program_case_optimum(const Program *program);

// Asserts that the incumbent holds only what is true: a real solution, and a bound that is none too
// high.
void program_case_assert_sound(Incumbent *incumbent, Cost optimum);
