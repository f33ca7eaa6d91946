// The search by regions.
#pragma once

#include "driver/sat/session.h"

// Needs the whole formula, with its costs.
bool search_by_regions(SatSession *session, Error *error);
