// Dominating set: the fewest vertices such that every other is next to one. As set cover, a row for
// each vertex, which holds it and its neighbours.
#include "frontends/dominating_set/graph.h"

static bool recognise(const Source *source) {
  return pace_recognise(&graph_format, source);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  (void)options;
  return graph_parse(source, error);
}

static void lower(const Puzzle *puzzle, Problem *problem) {
  const Pace *graph = pace_of(puzzle);
  Lists edges_at = lists_transpose(&graph->lines, graph->vertex_count), neighbourhoods = {0};
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    vec_push(&neighbourhoods.items, vertex);
    for (const int32_t *edge = lists_begin(&edges_at, vertex); edge < lists_end(&edges_at, vertex);
         edge++) {
      const int32_t *ends = lists_begin(&graph->lines, *edge);
      vec_push(&neighbourhoods.items, ends[ends[0] == vertex]);
    }
    lists_close(&neighbourhoods);
  }
  pace_lower(graph, &neighbourhoods, "dominate", problem);
  problem->cover.row_meaning = "each vertex is chosen, or has a chosen neighbour";
  lists_free(&neighbourhoods);
  lists_free(&edges_at);
}

static bool check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Pace *graph = pace_of(puzzle);
  bool *chosen = pace_chosen(graph, answer, error);
  if (!chosen) {
    return false;
  }
  bool *dominated = CLONE(bool, chosen, graph->vertex_count);
  for (int32_t edge = 0; edge < graph->lines.count; edge++) {
    const int32_t *ends = lists_begin(&graph->lines, edge);
    dominated[ends[0]] |= chosen[ends[1]];
    dominated[ends[1]] |= chosen[ends[0]];
  }
  bool valid = true;
  for (int32_t vertex = 0; valid && vertex < graph->vertex_count; vertex++) {
    valid = dominated[vertex] || FAIL(error, ERROR_INVALID, "vertex %s is not dominated",
                                      pace_vertex_text(graph, vertex).text);
  }
  memory_free(dominated);
  memory_free(chosen);
  return valid;
}

const Frontend dominating_set_frontend = {
    .name = "dominating-set",
    .description = "the fewest vertices that all others are next to (PACE 2025, DIMACS, Matrix "
                   "Market, edge lists)",
    .legend = "v_N says that vertex N is chosen, and dominate_N that it or a neighbour is.",
    .answer_key = "vertices",
    .recognise = recognise,
    .parse = parse,
    .destroy = pace_destroy,
    .write = graph_write,
    .lower = lower,
    .check = check,
    PACE_FRONTEND,
};
