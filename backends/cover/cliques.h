// A lower bound from cliques in the graph whose edges are the rows of two columns.
#pragma once

#include "backends/sat/solver.h"
#include "core/problem.h"

typedef struct {
  Lists cliques; // of columns, each in exactly one
  Cost bound;    // no cover costs less
  int64_t work;  // roughly in nanoseconds
} CliquePartition;

// The rows of two columns.
int32_t clique_edge_count(const SetCover *cover);

// Ties fall by the seed, so another may give a better bound.
CliquePartition clique_partition(const SetCover *cover, uint64_t seed);

// Clauses that can be satisfied exactly if a cover costs the bound. The sink must be new. Returns
// for each column the literal that allows it to be left out; release with memory_free().
Literal *clique_partition_encode(const CliquePartition *partition, const SetCover *cover,
                                 ClauseSink *sink);

// That cover, from the solver's model.
IntVec clique_partition_decode(const CliquePartition *partition, const Literal *may_go,
                               const SatSolver *solver);
