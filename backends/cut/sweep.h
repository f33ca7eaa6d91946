// The native search for a smallest cut.
#pragma once

#include "base/deadline.h"
#include "core/incumbent.h"

// Publishes ever smaller cuts, and then the bound that settles the incumbent, unless the deadline
// passes first.
void cut_sweep(const GraphCut *graph, Incumbent *incumbent, const Deadline *deadline);
