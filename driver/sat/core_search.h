// The core-guided search.
#pragma once

#include "driver/sat/session.h"

// Needs the whole formula, with its costs.
bool search_by_cores(SatSession *session, Error *error);
