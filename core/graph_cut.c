// The graph cut problem: its names, and the solution that is always at hand.
#include "core/problem.h"

EdgePlace graph_cut_edge_place(const GraphCut *graph, int32_t edge) {
  if (graph->edge_at) {
    return graph->edge_at[edge];
  }
  const Edge ends = graph->edges[edge];
  return (EdgePlace){graph->vertex_at[ends.from], graph->vertex_at[ends.to]};
}

Name graph_cut_edge_name(const GraphCut *graph, const char *prefix, int32_t edge) {
  const EdgePlace at = graph_cut_edge_place(graph, edge);
  return NAME(prefix, at.from.x, at.from.y, at.to.x, at.to.y);
}

Name graph_cut_vertex_name(const GraphCut *graph, const char *prefix, int32_t vertex) {
  return NAME(prefix, graph->vertex_at[vertex].x, graph->vertex_at[vertex].y);
}

int32_t graph_cut_lightest_vertex(const GraphCut *graph) {
  int32_t *degree = NEW(int32_t, graph->vertex_count);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    degree[graph->edges[edge].from]++;
    degree[graph->edges[edge].to]++;
  }
  int32_t lightest = 0;
  if (graph->source != NO_VERTEX) {
    lightest = degree[graph->source] <= degree[graph->sink] ? graph->source : graph->sink;
  } else {
    for (int32_t vertex = 1; vertex < graph->vertex_count; vertex++) {
      if (degree[vertex] < degree[lightest]) {
        lightest = vertex;
      }
    }
  }
  memory_free(degree);
  return lightest;
}

IntVec graph_cut_lightest_star(const GraphCut *graph) {
  const int32_t centre = graph_cut_lightest_vertex(graph);
  IntVec star = {0};
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    if (graph->edges[edge].from == centre || graph->edges[edge].to == centre) {
      vec_push(&star, edge);
    }
  }
  return star;
}

void graph_cut_free(GraphCut *graph) {
  memory_free(graph->edges);
  memory_free(graph->vertex_at);
  memory_free(graph->edge_at);
  *graph = (GraphCut){0};
}

static int32_t item_count(const Problem *problem) {
  return problem->cut.edge_count;
}

static Name item_name(const Problem *problem, int32_t item) {
  return graph_cut_edge_name(&problem->cut, "cut", item);
}

static void release(Problem *problem) {
  graph_cut_free(&problem->cut);
}

const ProblemType graph_cut_type = {
    .name = "graph cut",
    .item_count = item_count,
    .item_name = item_name,
    .release = release,
};
