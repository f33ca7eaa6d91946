// The native search for a smallest cut.
#pragma once

#include "core/deadline.h"
#include "core/record.h"

// Publishes ever smaller cuts, and then the bound that settles the record, unless the deadline
// passes first.
void cut_sweep(const GraphCut *graph, Record *record, const Deadline *deadline);
