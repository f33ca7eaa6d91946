// Simulated annealing for a smaller cover. It works on every part of a problem at once, which suits
// the large ones that cannot be cut into tiles, and lets regular patterns grow.
#pragma once

#include "core/problem.h"

typedef struct Annealer Annealer;

// No row may be empty, and `cover` must outlive the annealer.
Annealer *annealer_new(const SetCover *cover, const IntVec *start, uint64_t seed);
void annealer_free(Annealer *annealer);

// Offers each column a move, at a temperature from 1, the hottest of use, down to 0. Returns the
// work done, roughly in nanoseconds.
int64_t annealer_sweep(Annealer *annealer, double heat);

// Replaces the cover `solution` if the annealer's state makes a smaller one.
void annealer_offer(const Annealer *annealer, IntVec *solution);
