// GLPK's branch and bound.
#pragma once

#include "backends/mip/mip.h"

extern const MipLibrary glpk_library;
