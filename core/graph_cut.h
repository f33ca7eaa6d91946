// Graph cut: remove the fewest edges so that the graph falls apart, or so that two given vertices
// part. An item is an edge.
#pragma once

#include "core/name.h"

#define NO_VERTEX (-1)

typedef struct {
  int32_t from, to;
} Edge;

typedef struct {
  int32_t vertex_count, edge_count;
  Edge *edges;          // undirected; parallel edges are allowed, loops are not
  Point *vertex_at;     // names the vertices, and the edges of an unreduced graph
  int32_t source, sink; // both NO_VERTEX when any split will do
} GraphCut;
