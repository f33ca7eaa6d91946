#include "tests/frontends/centaur/support.h"

#include "backends/cut/sweep.h"
#include "tests/unit.h"

#include <string.h>

Problem random_cut_problem(Random *random) {
  const int32_t count = 2 + random_below(random, 11), tries = random_below(random, 9 * count);
  const int32_t clusters = 1 + random_below(random, 3);
  GraphCut graph = {.vertex_count = count, .source = NO_VERTEX, .sink = NO_VERTEX};
  graph.edges = NEW(Edge, tries);
  graph.vertex_at = NEW(Point, count);
  for (int32_t vertex = 0; vertex < count; vertex++) {
    graph.vertex_at[vertex].x = vertex;
  }
  for (int32_t i = 0; i < tries; i++) {
    const int32_t from = random_below(random, count), to = random_below(random, count);
    if (from != to && (from % clusters == to % clusters || random_below(random, 6) == 0)) {
      graph.edges[graph.edge_count++] = (Edge){from, to};
    }
  }
  if (random_below(random, 2)) {
    graph.source = random_below(random, count);
    graph.sink = (graph.source + 1 + random_below(random, count - 1)) % count;
  }
  return (Problem){.type = &graph_cut_type, .limit = COST_INFINITE, .cut = graph};
}

Cost brute_force_cut(const GraphCut *graph) {
  Cost least = COST_INFINITE;
  for (int32_t side = 1; side < 1 << (graph->vertex_count - 1); side++) {
    if (graph->source != NO_VERTEX && !((side >> graph->source ^ side >> graph->sink) & 1)) {
      continue;
    }
    int32_t size = 0;
    for (int32_t edge = 0; edge < graph->edge_count; edge++) {
      size += (side >> graph->edges[edge].from ^ side >> graph->edges[edge].to) & 1;
    }
    least = MIN(least, size);
  }
  return least;
}

bool is_cut(const GraphCut *graph, const IntVec *edges) {
  bool *removed = NEW(bool, graph->edge_count), *reached = NEW(bool, graph->vertex_count);
  bool distinct = true;
  for (int32_t i = 0; i < edges->count; i++) {
    distinct = distinct && !removed[edges->at[i]];
    removed[edges->at[i]] = true;
  }
  reached[MAX(graph->source, 0)] = true;
  int32_t count = 1;
  for (int32_t before = 0; before < count;) {
    before = count;
    for (int32_t edge = 0; edge < graph->edge_count; edge++) {
      const Edge ends = graph->edges[edge];
      if (!removed[edge] && reached[ends.from] != reached[ends.to]) {
        reached[ends.from] = reached[ends.to] = true;
        count++;
      }
    }
  }
  const bool split = graph->sink == NO_VERTEX ? count < graph->vertex_count : !reached[graph->sink];
  memory_free(removed);
  memory_free(reached);
  return distinct && split;
}

Cost swept_cut(const GraphCut *graph) {
  const Problem problem = {&graph_cut_type, .cut = *graph};
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
  cut_sweep(graph, &incumbent, NULL);
  assert_true(is_cut(graph, &incumbent.best));
  assert_int_equal(incumbent.lower, incumbent.upper);
  const Cost optimum = incumbent.upper;
  incumbent_free(&incumbent);
  return optimum;
}

Farm random_farm(Random *random, int32_t width, int32_t height, double density) {
  Farm farm = farm_new(width, height, false);
  for (Passage passage = 0; passage < width * height * FORWARD_COUNT; passage++) {
    farm_set_open(&farm, passage, random_unit(random) < density);
  }
  return farm;
}

bool farms_equal(const Farm *first, const Farm *second) {
  return first->width == second->width && first->height == second->height &&
         memcmp(first->open, second->open, (size_t)farm_field_count(first)) == 0;
}
