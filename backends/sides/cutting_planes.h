// The linear relaxation of a set cover with side rules, tightened by rounds of zero-half cuts.
#pragma once

#include "backends/sides/multipliers.h"
#include "base/deadline.h"

typedef struct CuttingPlanes CuttingPlanes;

// `cover` must outlive it. A `rate` above 0 stands in for the budget: it is the price of
// spending 1.
CuttingPlanes *cutting_planes_new(const SetCover *cover, double rate);
void cutting_planes_free(CuttingPlanes *planes);

// These two return the work done, roughly in nanoseconds.
int64_t cutting_planes_iterate(CuttingPlanes *planes, int32_t iterations, const Deadline *deadline);

// Drops the cuts that have no price, and adds some that the estimate breaks.
int64_t cutting_planes_separate(CuttingPlanes *planes);

// Of the estimate so far.
Multipliers cutting_planes_multipliers(const CuttingPlanes *planes);
double cutting_planes_rate(const CuttingPlanes *planes);
float cutting_planes_share(const CuttingPlanes *planes, int32_t column);
