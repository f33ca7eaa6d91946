// Grows one merged vertex, the root, by its neighbours in turn. By Menger's theorem, where no cut
// of at most `bound` edges exists, bound + 1 augmenting searches find that many edge-disjoint paths
// from each. They are short as a rule; long rings make them slow, so what is left when a work
// budget is spent goes to the solver. To part two given vertices, one merge is enough.
#include "driver/proof/reduce.h"

enum { WORK_PER_EDGE_AND_PATH = 64, LEAST_WORK = 1 << 24 };

typedef struct {
  const GraphCut *graph;
  Lists edges_at;   // by vertex
  bool *merged;     // into the root
  int8_t *flow;     // by edge: 1 from `from` to `to`, or -1, or 0
  int32_t *came_by; // by vertex: the edge by which a search reached it, plus one
  IntVec queue, used;
  int64_t work_left;
} Paths;

static int32_t across(const Paths *paths, int32_t edge, int32_t vertex) {
  const Edge *ends = &paths->graph->edges[edge];
  return ends->from == vertex ? ends->to : ends->from;
}

static int8_t leaving(const Paths *paths, int32_t edge, int32_t vertex) {
  return paths->graph->edges[edge].from == vertex ? 1 : -1;
}

// Breadth first over edges with room for more flow. Returns a merged vertex, or NO_VERTEX.
static int32_t search(Paths *paths, int32_t start) {
  vec_push(&paths->queue, start);
  for (int32_t i = 0; i < paths->queue.count; i++) {
    const int32_t vertex = paths->queue.at[i];
    paths->work_left -= lists_size(&paths->edges_at, vertex);
    for (int32_t j = 0; j < lists_size(&paths->edges_at, vertex); j++) {
      const int32_t edge = lists_begin(&paths->edges_at, vertex)[j];
      const int32_t next = across(paths, edge, vertex);
      if (next != start && paths->came_by[next] == 0 &&
          paths->flow[edge] != leaving(paths, edge, vertex)) {
        paths->came_by[next] = edge + 1;
        vec_push(&paths->queue, next);
        if (paths->merged[next]) {
          return next;
        }
      }
    }
  }
  return NO_VERTEX;
}

static bool augment(Paths *paths, int32_t start) {
  const int32_t end = search(paths, start);
  for (int32_t vertex = end; vertex != NO_VERTEX && vertex != start;) {
    const int32_t edge = paths->came_by[vertex] - 1;
    vertex = across(paths, edge, vertex);
    paths->flow[edge] = (int8_t)(paths->flow[edge] + leaving(paths, edge, vertex));
    vec_push(&paths->used, edge);
  }
  while (paths->queue.count > 0) {
    paths->came_by[paths->queue.at[--paths->queue.count]] = 0;
  }
  return end != NO_VERTEX;
}

// Follows one unit of flow to the root, and takes it away.
static void write_path(Paths *paths, int32_t vertex, FILE *out) {
  fputs(" :", out);
  while (!paths->merged[vertex]) {
    const int32_t *edge = lists_begin(&paths->edges_at, vertex);
    while (paths->flow[*edge] != leaving(paths, *edge, vertex)) {
      edge++;
    }
    fprintf(out, " %d", *edge);
    paths->flow[*edge] = 0;
    vertex = across(paths, *edge, vertex);
  }
}

static bool merge(Paths *paths, int32_t vertex, int32_t root, Cost bound, FILE *out) {
  for (int32_t found = 0; found <= bound; found++) {
    if (!augment(paths, vertex)) {
      return false;
    }
  }
  fprintf(out, "merge %d %d", vertex, root);
  for (int32_t written = 0; written <= bound; written++) {
    write_path(paths, vertex, out);
  }
  fputc('\n', out);
  while (paths->used.count > 0) {
    paths->flow[paths->used.at[--paths->used.count]] = 0;
  }
  paths->merged[vertex] = true;
  return true;
}

static void merge_all(Paths *paths, Cost bound, const Deadline *deadline, FILE *out) {
  IntVec order = {0};
  vec_push(&order, 0);
  bool going = true;
  for (int32_t i = 0; going && i < order.count; i++) {
    const int32_t vertex = order.at[i];
    for (int32_t j = 0; going && j < lists_size(&paths->edges_at, vertex); j++) {
      const int32_t next = across(paths, lists_begin(&paths->edges_at, vertex)[j], vertex);
      if (!paths->merged[next]) {
        going =
            paths->work_left > 0 && !deadline_passed(deadline) && merge(paths, next, 0, bound, out);
        vec_push(&order, next);
      }
    }
  }
  vec_free(&order);
}

void cut_write_reductions(const Problem *problem, Cost bound, const Deadline *deadline, FILE *out) {
  const GraphCut *graph = &problem->cut;
  if (bound < 0 || bound >= graph->edge_count) {
    return;
  }
  Lists ends = {0};
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    vec_push(&ends.items, graph->edges[edge].from);
    vec_push(&ends.items, graph->edges[edge].to);
    lists_close(&ends);
  }
  Paths paths = {
      .graph = graph,
      .edges_at = lists_transpose(&ends, graph->vertex_count),
      .merged = NEW(bool, graph->vertex_count),
      .flow = NEW(int8_t, graph->edge_count),
      .came_by = NEW(int32_t, graph->vertex_count),
      .work_left = LEAST_WORK + (int64_t)graph->edge_count * (bound + 1) * WORK_PER_EDGE_AND_PATH,
  };
  lists_free(&ends);
  paths.merged[MAX(graph->source, 0)] = true;
  if (graph->sink == NO_VERTEX) {
    merge_all(&paths, bound, deadline, out);
  } else {
    merge(&paths, graph->sink, graph->source, bound, out);
  }
  lists_free(&paths.edges_at);
  memory_free(paths.merged);
  memory_free(paths.flow);
  memory_free(paths.came_by);
  vec_free(&paths.queue);
  vec_free(&paths.used);
}
