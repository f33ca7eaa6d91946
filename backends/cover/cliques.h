// A lower bound from cliques in the graph whose edges are the rows of two columns.
#pragma once

#include "core/cnf.h"
#include "core/problem.h"

typedef struct {
  Lists cliques; // of columns, none in two
  Cost bound;    // no cover costs less
  int64_t work;  // roughly in nanoseconds
} CliquePartition;

// The rows of two columns.
int32_t clique_edge_count(const SetCover *cover);

// Ties fall by the seed, so another may give a better bound.
CliquePartition clique_partition(const SetCover *cover, uint64_t seed);

// Clauses whose models are the covers that cost exactly the bound. The sink must be new, and
// variable c + 1 chooses column c.
void clique_partition_encode(const CliquePartition *partition, const SetCover *cover,
                             ClauseSink *sink);
