// Improves the network by temporal-difference learning, in matches against the baselines.
#pragma once

#include "play/saws/strategy/evaluation.h"

#include <stdio.h>

// A network that knows nothing.
void evaluation_randomise(EvaluationNetwork *network, int64_t seed);

// Goes on from the given network. Maps come from the seeds from `first_seed` up. A signal ends it
// early. `log` may be NULL.
void evaluation_train(EvaluationNetwork *network, int64_t first_seed, int32_t matches, FILE *log);
