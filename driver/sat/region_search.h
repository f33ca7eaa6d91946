// The search by regions.
#pragma once

#include "driver/sat/inquiry.h"

// Needs the whole formula, with its costs.
bool search_by_regions(Inquiry *inquiry, Error *error);
