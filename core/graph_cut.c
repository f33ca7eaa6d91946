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

Cost graph_cut_total(const GraphCut *graph, const IntVec *items) {
  Cost total = 0;
  for (int32_t i = 0; i < items->count; i++) {
    total += graph_cut_cost(graph, items->at[i]);
  }
  return total;
}

static IntVec star_of(const GraphCut *graph, int32_t centre) {
  IntVec star = {0};
  for (const Edge *edge = graph->edges, *end = edge + graph->edge_count; edge < end; edge++) {
    if (edge->from == centre || edge->to == centre) {
      vec_push(&star, graph_cut_stopper(graph, (int32_t)(edge - graph->edges),
                                        edge->from == centre ? edge->to : edge->from));
    }
  }
  return star;
}

// Sets *centre to its terminal.
static IntVec lighter_star(const GraphCut *graph, int32_t *centre) {
  IntVec stars[] = {star_of(graph, graph->source), star_of(graph, graph->sink)};
  const bool is_sink = graph_cut_total(graph, &stars[1]) < graph_cut_total(graph, &stars[0]);
  *centre = is_sink ? graph->sink : graph->source;
  vec_free(&stars[!is_sink]);
  return stars[is_sink];
}

int32_t graph_cut_lightest_vertex(const GraphCut *graph) {
  int32_t lightest = 0;
  if (graph->source != NO_VERTEX) {
    IntVec star = lighter_star(graph, &lightest);
    vec_free(&star);
    return lightest;
  }
  int32_t *degree = NEW(int32_t, graph->vertex_count);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    degree[graph->edges[edge].from]++;
    degree[graph->edges[edge].to]++;
  }
  for (int32_t vertex = 1; vertex < graph->vertex_count; vertex++) {
    if (degree[vertex] < degree[lightest]) {
      lightest = vertex;
    }
  }
  memory_free(degree);
  return lightest;
}

IntVec graph_cut_lightest_star(const GraphCut *graph) {
  return graph->source != NO_VERTEX ? lighter_star(graph, &(int32_t){0})
                                    : star_of(graph, graph_cut_lightest_vertex(graph));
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
