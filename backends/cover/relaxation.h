// The linear relaxation of set cover, solved approximately by a first-order method.
#pragma once

#include "backends/cover/duals.h"
#include "core/problem.h"

typedef struct Relaxation Relaxation;

// About how much memory a relaxation takes.
int64_t relaxation_bytes(const SetCover *cover);

// No row may be empty, and `cover` must outlive the relaxation.
Relaxation *relaxation_new(const SetCover *cover);
Relaxation *relaxation_new_on_threads(const SetCover *cover, int32_t threads);
void relaxation_free(Relaxation *relaxation);

// Turns vector instructions off, which changes nothing but the speed.
void relaxation_use_portable_code(Relaxation *relaxation);

// On a map, 100 iterations come within 0.5% of the optimum, and 400 within 0.05%. An iteration
// reads the matrix twice. The result does not depend on the number of threads.
void relaxation_run(Relaxation *relaxation, int32_t iterations, int32_t threads);

// Sets `duals`, which come from duals_new(), to feasible ones near the estimate.
void relaxation_duals(const Relaxation *relaxation, Duals *duals);

// How much of a column the fractional cover takes, from 0 to 1.
float relaxation_share(const Relaxation *relaxation, int32_t column);
