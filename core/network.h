// Edge-disjoint paths in a graph, as a flow of one unit an edge.
//
// The flow need never be reset. Once the two ends of its paths count as one vertex, old flow is a
// circulation: it changes the capacity of no cut, and it turns the next search for a long way round
// into a short one that reroutes the last.
#pragma once

#include "core/graph_cut.h"

// Edge e has the arcs 2e, which runs from `from` to `to`, and 2e + 1.
typedef struct {
  const Edge *edges; // not owned
  int32_t *first;    // the arcs out of v are arcs[first[v]] up to arcs[first[v + 1]]
  int32_t *arcs;
  uint8_t *room;    // by arc: how many more paths may take it
  int32_t *came_by; // by vertex: the arc by which the last search reached it, plus 1; else 0
  IntVec reached;   // by the last search, nearest first
  IntVec trail;     // the arcs that the last network_send() used
} Network;

// Where paths may end: at any vertex v with group[v] == wanted.
typedef struct {
  const int32_t *group;
  int32_t wanted;
} Destination;

Network network_of(const GraphCut *graph);
void network_free(Network *network);

// Sends up to `count` paths from a vertex outside the destination, and returns how many it sent.
// Each arc that it looks at is taken from `*effort`, and it gives up when that is spent; NULL is no
// limit. If it falls short without giving up, `reached` is one side of a smallest cut between them.
int32_t network_send(Network *network, int32_t from, Destination to, int32_t count,
                     int64_t *effort);

// Takes back the paths of the last network_send().
void network_take_back(Network *network);

// The edges with one end in `reached`.
IntVec network_border(const Network *network);

static inline int32_t network_degree(const Network *network, int32_t vertex) {
  return network->first[vertex + 1] - network->first[vertex];
}

static inline int32_t network_head(const Network *network, int32_t arc) {
  const Edge *edge = &network->edges[arc >> 1];
  return *(arc & 1 ? &edge->from : &edge->to);
}

static inline int32_t network_tail(const Network *network, int32_t arc) {
  return network_head(network, arc ^ 1);
}

// Leaves an edge without flow, and either open to paths or closed.
static inline void network_reset_edge(Network *network, int32_t edge, bool open) {
  network->room[2 * edge] = network->room[2 * edge + 1] = open;
}
