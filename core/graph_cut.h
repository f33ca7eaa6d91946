// Graph cut: remove the fewest edges so that the graph falls apart, or so that two given vertices
// part. An item is an edge.
#pragma once

#include "base/vec.h"
#include "core/name.h"

#define NO_VERTEX (-1)

typedef struct {
  int32_t from, to;
} Edge;

typedef struct {
  Point from, to;
} EdgePlace;

typedef struct {
  int32_t vertex_count, edge_count; // at least two vertices
  Edge *edges;                      // undirected; parallel edges are allowed, loops are not
  Point *vertex_at;                 // names the vertices
  EdgePlace *edge_at;               // names the edges; NULL where their vertices do
  int32_t source, sink;             // distinct, or both NO_VERTEX when any split will do
} GraphCut;

EdgePlace graph_cut_edge_place(const GraphCut *graph, int32_t edge);

// Such as cut_1_1_0_2, and side_1_1. `prefix` is a static string.
Name graph_cut_edge_name(const GraphCut *graph, const char *prefix, int32_t edge);
Name graph_cut_vertex_name(const GraphCut *graph, const char *prefix, int32_t vertex);

// The vertex with the fewest edges, of those whose edges are a solution.
int32_t graph_cut_lightest_vertex(const GraphCut *graph);

// The edges of that vertex.
IntVec graph_cut_lightest_star(const GraphCut *graph);

void graph_cut_free(GraphCut *graph);
