// Finds reductions for a proof's manifest. Nothing here is trusted: building the claim verifies
// every line, so these may change freely.
#pragma once

#include "base/deadline.h"
#include "core/problem.h"

#include <stdio.h>

// Each writes reductions that keep a solution of at most `bound` if there is one, one a line, and
// stops early at the deadline.
void cover_write_reductions(const Problem *problem, Cost bound, const Deadline *deadline,
                            FILE *out);
void cut_write_reductions(const Problem *problem, Cost bound, const Deadline *deadline, FILE *out);
