// Closing more passages never joins a farm, so "exactly N barriers" is "a cut of at most N",
// provided that the farm has N open passages at all.
#include "frontends/centaur/lower.h"

static GraphCut graph_of(const Farm *farm) {
  GraphCut graph = {
      .vertex_count = farm_field_count(farm),
      // One to spare: each edge is written, and then counted only if it is open.
      .edges = NEW(Edge, farm_open_count(farm) + 1),
      .vertex_at = NEW(Point, farm_field_count(farm)),
      .source = NO_VERTEX,
      .sink = NO_VERTEX,
  };
  for (Point at = {0, 0}; at.y < farm->height; at.y++) {
    for (at.x = 0; at.x < farm->width; at.x++) {
      const int32_t field = farm_field(farm, at);
      graph.vertex_at[field] = at;
      for (Direction way = 0; way < FORWARD_COUNT; way++) {
        graph.edges[graph.edge_count] = (Edge){field, farm_field(farm, farm_step(farm, at, way))};
        graph.edge_count += farm_leads(farm, at, way);
      }
    }
  }
  return graph;
}

void farm_lower(const Farm *farm, const Rules *rules, Problem *problem) {
  *problem = (Problem){.type = &graph_cut_type, .limit = COST_INFINITE, .cut = graph_of(farm)};
  if (rules->housed) {
    problem->cut.source = farm_field(farm, rules->homes[0]);
    problem->cut.sink = farm_field(farm, rules->homes[1]);
  }
  if (rules->barriers != FEWEST_BARRIERS) {
    problem->limit = rules->barriers <= problem->cut.edge_count ? rules->barriers : -1;
    problem->any_will_do = true;
  }
}

IntVec farm_raise(const Farm *farm, const Rules *rules, const GraphCut *graph, const IntVec *cut) {
  IntVec barriers = {0};
  for (int32_t i = 0; i < cut->count; i++) {
    const EdgePlace place = graph_cut_edge_place(graph, cut->at[i]);
    vec_push(&barriers, farm_passage_between(farm, place.from, place.to));
  }
  Farm fenced = farm_with_barriers(farm, &barriers);
  const Passage end = farm_field_count(farm) * FORWARD_COUNT;
  for (Passage spare = 0; spare < end && barriers.count < rules->barriers; spare++) {
    if (farm_is_open(&fenced, spare)) {
      vec_push(&barriers, spare);
    }
  }
  farm_free(&fenced);
  ints_sort(barriers.at, barriers.count);
  return barriers;
}
