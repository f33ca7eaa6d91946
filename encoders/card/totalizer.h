// The totalizer on its own, for searches that count many small sets.
#pragma once

#include "core/cnf.h"

// A counter over two literals or more that asserts nothing. It takes the bounds from 0 to
// count - 1, and adds only the clauses that those asked for need.
Bounder *totalizer_open(ClauseSink *sink, const Literal *literals, int32_t count);
