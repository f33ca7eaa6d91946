// Graph cut: remove the fewest edges so that the graph falls apart, or so that two given vertices,
// the terminals, part. An item is an edge.
//
// A vertex cut removes the cheapest vertices instead, so that the terminals part. An item is then
// any vertex but the terminals, which are the last two. A set of terminals is merged into one.
#pragma once

#include "base/vec.h"
#include "core/cost.h"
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
  bool cuts_vertices;               // there are then terminals, and no parallel edges
  Cost *vertex_costs;               // by item of a vertex cut; NULL where each is 1
} GraphCut;

static inline int32_t graph_cut_item_count(const GraphCut *graph) {
  return graph->cuts_vertices ? graph->vertex_count - 2 : graph->edge_count;
}

static inline Cost graph_cut_cost(const GraphCut *graph, int32_t item) {
  return graph->vertex_costs ? graph->vertex_costs[item] : 1;
}

Cost graph_cut_total(const GraphCut *graph, const IntVec *items);

// The item that stops a step along the edge to `head`, one of its ends; negative if none does.
static inline int32_t graph_cut_stopper(const GraphCut *graph, int32_t edge, int32_t head) {
  return !graph->cuts_vertices ? edge : head < graph->vertex_count - 2 ? head : NO_VERTEX;
}

EdgePlace graph_cut_edge_place(const GraphCut *graph, int32_t edge);

// Such as cut_1_1_0_2, and side_1_1. `prefix` is a static string.
Name graph_cut_edge_name(const GraphCut *graph, const char *prefix, int32_t edge);
Name graph_cut_vertex_name(const GraphCut *graph, const char *prefix, int32_t vertex);

// Whether there is any solution, which only an edge between a vertex cut's terminals rules out.
bool graph_cut_is_feasible(const GraphCut *graph);

// A vertex's star is the items that stop all steps away from it. Of the vertices whose stars are
// solutions, this is the one with the cheapest. The problem must be feasible.
int32_t graph_cut_lightest_vertex(const GraphCut *graph);

// The star of that vertex.
IntVec graph_cut_lightest_star(const GraphCut *graph);

void graph_cut_free(GraphCut *graph);
