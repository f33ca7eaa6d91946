// The `bdd` counter for inputs with weights.
#pragma once

#include "encoders/card/card.h"

Bounder *bdd_weighted(ClauseSink *sink, const CardInput *input, Cost k);
double bdd_weighted_estimate(const SumShape *shape);
