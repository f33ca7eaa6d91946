// At-most-one encodings.
#pragma once

#include "core/cnf.h"

typedef struct Amo {
  const char *name, *description;
  const char *growth; // of the number of clauses
  bool propagates;
  // For two literals or more.
  void (*encode)(ClauseSink *sink, const Literal *literals, int32_t count);
} Amo;

// The table of encodings; NULL past its end.
const Amo *amo_at(size_t index);

// For any count. A NULL amo is chosen by size.
void amo_encode(const Amo *amo, ClauseSink *sink, const Literal *literals, int32_t count);
