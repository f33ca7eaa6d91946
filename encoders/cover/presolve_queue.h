// The part of examining a long queue that threads can share.
#pragma once

#include "base/deadline.h"
#include "encoders/cover/presolve_side.h"

// Takes out the lines to which a short look shows that no rule applies. The result is the same on
// any number of threads.
void queue_thin(MatrixSide *side, const MatrixSide *other, int32_t threads,
                const Deadline *deadline);
