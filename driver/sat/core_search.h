// The core-guided search.
#pragma once

#include "driver/sat/inquiry.h"

// Needs the whole formula, with its costs.
bool search_by_cores(Inquiry *inquiry, Error *error);
