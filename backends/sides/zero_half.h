// Finds zero-half cuts (see multipliers.h) that a fractional cover breaks.
#pragma once

#include "core/set_cover.h"

// `share`, by item, is the fractional cover. Appends to `cuts` at most one for each row, and none
// that is there already. Returns the work done, roughly in nanoseconds.
int64_t zero_half_separate(const SetCover *cover, const float *share, Lists *cuts);
