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

bool graph_cut_is_feasible(const GraphCut *graph) {
  bool feasible = true;
  for (int32_t edge = 0; graph->cuts_vertices && edge < graph->edge_count; edge++) {
    feasible &= MIN(graph->edges[edge].from, graph->edges[edge].to) < graph->vertex_count - 2;
  }
  return feasible;
}

static IntVec star_of(const GraphCut *graph, int32_t centre) {
  IntVec star = {0};
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    const Edge ends = graph->edges[edge];
    if (ends.from == centre || ends.to == centre) {
      vec_push(&star, graph_cut_stopper(graph, edge, ends.from == centre ? ends.to : ends.from));
    }
  }
  return star;
}

static Cost star_cost(const GraphCut *graph, int32_t centre) {
  IntVec star = star_of(graph, centre);
  Cost cost = 0;
  for (int32_t i = 0; i < star.count; i++) {
    cost += graph_cut_cost(graph, star.at[i]);
  }
  vec_free(&star);
  return cost;
}

int32_t graph_cut_lightest_vertex(const GraphCut *graph) {
  if (graph->source != NO_VERTEX) {
    return star_cost(graph, graph->source) <= star_cost(graph, graph->sink) ? graph->source
                                                                            : graph->sink;
  }
  int32_t *degree = NEW(int32_t, graph->vertex_count);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    degree[graph->edges[edge].from]++;
    degree[graph->edges[edge].to]++;
  }
  int32_t lightest = 0;
  for (int32_t vertex = 1; vertex < graph->vertex_count; vertex++) {
    if (degree[vertex] < degree[lightest]) {
      lightest = vertex;
    }
  }
  memory_free(degree);
  return lightest;
}

IntVec graph_cut_lightest_star(const GraphCut *graph) {
  return star_of(graph, graph_cut_lightest_vertex(graph));
}

void graph_cut_free(GraphCut *graph) {
  memory_free(graph->edges);
  memory_free(graph->vertex_at);
  memory_free(graph->edge_at);
  memory_free(graph->vertex_costs);
  *graph = (GraphCut){0};
}

static int32_t item_count(const Problem *problem) {
  return graph_cut_item_count(&problem->cut);
}

static Name item_name(const Problem *problem, int32_t item) {
  const GraphCut *graph = &problem->cut;
  return graph->cuts_vertices ? graph_cut_vertex_name(graph, "cut", item)
                              : graph_cut_edge_name(graph, "cut", item);
}

static Cost item_cost(const Problem *problem, int32_t item) {
  return graph_cut_cost(&problem->cut, item);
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

const ProblemType vertex_cut_type = {
    .name = "vertex cut",
    .item_count = item_count,
    .item_name = item_name,
    .item_cost = item_cost,
    .release = release,
};
