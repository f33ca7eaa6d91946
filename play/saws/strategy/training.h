// Improves the judge by temporal-difference learning, in matches against the baselines and itself.
#pragma once

#include "play/saws/strategy/judge.h"

#include <stdio.h>

// Goes on from the given judge. Maps come from the seeds from `first_seed` up. A signal ends it
// early. `log` may be NULL.
void judge_train(Judge *judge, int64_t first_seed, int32_t matches, FILE *log);
