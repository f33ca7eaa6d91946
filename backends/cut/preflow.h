// A maximum preflow through the vertices of a vertex cut, whose costs are their capacities.
//
// Each vertex is two nodes: flow comes in at its entry, and passes to its exit as far as the cost
// allows. An edge leads without limit from either exit to the other entry. The terminals have no
// nodes. Flow starts at the entries beside one of them, and ends at the exits beside the other.
#pragma once

#include "core/incumbent.h"

typedef struct {
  const GraphCut *graph;
  int32_t node_count;
  int32_t start, end;      // the terminals, in the order of the flow
  IntVec by_start, by_end; // their neighbours
  int32_t *first, *heads;  // the neighbours of v are heads[first[v]] up to heads[first[v + 1]]
  Cost *inflow;            // beside the heads: what comes in from that neighbour
  Cost *through;           // by vertex
  Cost *excess;            // by node
  Cost value;              // that has reached the end
  IntVec cut;              // once the preflow is a maximum: a cheapest cut, whose cost is the value
} Preflow;

static inline int32_t preflow_entry(int32_t vertex) {
  return 2 * vertex;
}

static inline int32_t preflow_exit(int32_t vertex) {
  return 2 * vertex + 1;
}

// The terminals must not be neighbours.
Preflow preflow_new(const GraphCut *graph);
void preflow_free(Preflow *flow);

// Sends all that can be sent. False if it stopped early, because the value passed `enough` or the
// deadline came.
bool preflow_maximise(Preflow *flow, Cost enough, const Deadline *deadline);

// For each node, the nodes that it could send more to.
Lists preflow_residual(const Preflow *flow);

// What passes along the edge, which is negative if it runs from `to` to `from`.
Cost preflow_along(const Preflow *flow, Edge edge);
