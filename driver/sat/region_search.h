// The search by regions.
#pragma once

#include "driver/sat/session.h"

// Needs the whole formula, with its costs. With large weights, it may leave a gap.
bool search_by_regions(SatSession *session, Error *error);
