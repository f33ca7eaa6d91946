// The core-guided search.
#pragma once

#include "driver/sat/prover.h"

// Needs the whole formula, with its costs.
bool search_by_cores(Prover *prover, Error *error);
