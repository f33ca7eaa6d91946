// The claim for graph cut: a variable for the side of each vertex that remains, both sides used (or
// the two given vertices parted), a variable for each edge that is true if its ends differ, and at
// most `bound` of those true. The one reduction:
//
//   merge U V : EDGES : EDGES ...   more than `bound` paths lead from U to V, with no edge used
//                                   twice, so no cut that is small enough parts the two
//
// The claim for vertex cut: two variables for each vertex but the terminals, which say that it is
// cut and that the sink reaches it, and a weighted sum of the first. Its reductions together are a
// flow, which refutes the bound outright:
//
//   flow EDGE AMOUNT   so much passes along the edge, or against it if negative. Edges rise. No
//                      inner vertex gives out more than its cost, or than it takes in,
//                      and one terminal gains more than `bound`. All of that comes from the other
//                      terminal, and so passes through any cut
#include "driver/proof/claim.h"

typedef struct {
  const GraphCut *graph;
  Reductions *reductions;
  int32_t *leader;       // a union-find forest of the merged vertices
  int32_t *used_in_line; // by edge
  int32_t line_number;
} Merging;

static void hash(const Problem *problem, Hasher *hasher) {
  const GraphCut *graph = &problem->cut;
  HASH(hasher, graph->vertex_count, graph->edge_count, graph->source, graph->sink);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    HASH(hasher, graph->edges[edge].from, graph->edges[edge].to);
  }
  for (int32_t item = 0; graph->cuts_vertices && item < graph_cut_item_count(graph); item++) {
    claim_hash_cost(hasher, graph_cut_cost(graph, item));
  }
}

static int32_t find(const Merging *merging, int32_t vertex) {
  while (merging->leader[vertex] != vertex) {
    vertex = merging->leader[vertex] = merging->leader[merging->leader[vertex]];
  }
  return vertex;
}

// Takes edges until they have led from one merged vertex to the other.
static bool take_path(Merging *merging, Span *line, int32_t from, int32_t to, Error *error) {
  while (from != to) {
    const char *at = span_trim(*line).begin;
    int32_t edge;
    if (!reduction_take_index(merging->reductions, line, "the path's next edge",
                              merging->graph->edge_count, &edge, error)) {
      return false;
    }
    const int32_t one = find(merging, merging->graph->edges[edge].from);
    const int32_t other = find(merging, merging->graph->edges[edge].to);
    if (merging->used_in_line[edge] == merging->line_number || (one != from && other != from)) {
      return REJECT_AT(merging->reductions->source, at, error,
                       "edge %d is used twice, or does not continue the path", edge);
    }
    merging->used_in_line[edge] = merging->line_number;
    from = one == from ? other : one;
  }
  return true;
}

static bool merge(Merging *merging, Span line, int32_t bound, Error *error) {
  const Reductions *reductions = merging->reductions;
  const int32_t vertex_count = merging->graph->vertex_count;
  Span rest = line;
  int32_t from, to, paths = 0;
  if (!span_take_text(&rest, "merge")) {
    return REJECT_AT(reductions->source, line.begin, error, "%s is no reduction of graph cut",
                     span_quote(line).text);
  }
  if (!reduction_take_index(reductions, &rest, "a vertex", vertex_count, &from, error) ||
      !reduction_take_index(reductions, &rest, "a vertex", vertex_count, &to, error)) {
    return false;
  }
  from = find(merging, from);
  to = find(merging, to);
  merging->line_number++;
  for (; span_take_text(&rest, ":"); paths++) {
    if (!take_path(merging, &rest, from, to, error)) {
      return false;
    }
  }
  if (paths <= bound || span_size(span_trim(rest)) > 0) {
    return REJECT_AT(reductions->source, rest.begin, error,
                     "a merge needs more than %d paths, each after a colon", bound);
  }
  merging->leader[from] = to;
  return true;
}

// By vertex. One is fixed, as the sides are interchangeable.
static Literal *add_sides(const Merging *merging, ClauseSink *sink) {
  const GraphCut *graph = merging->graph;
  Literal *side = NEW(Literal, graph->vertex_count);
  IntVec far_side = {0};
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    const int32_t leader = find(merging, vertex);
    if (side[leader] == 0) {
      side[leader] =
          leader == find(merging, MAX(graph->source, 0)) ? LITERAL_FALSE : sink_variable(sink);
      vec_push(&far_side, side[leader]);
    }
    side[vertex] = side[leader];
  }
  if (graph->sink == NO_VERTEX) {
    sink_clause(sink, far_side.at, far_side.count);
  } else {
    CLAUSE(sink, side[graph->sink]);
  }
  vec_free(&far_side);
  return side;
}

static void encode(const Merging *merging, int32_t bound, ProofClaim *claim) {
  const GraphCut *graph = merging->graph;
  if (graph->sink != NO_VERTEX && find(merging, graph->source) == find(merging, graph->sink)) {
    CLAUSE(&claim->sink, LITERAL_FALSE);
    return;
  }
  Literal *side = add_sides(merging, &claim->sink);
  CountInput *inputs = NEW(CountInput, graph->edge_count);
  int32_t count = 0;
  for (const Edge *edge = graph->edges; edge != graph->edges + graph->edge_count; edge++) {
    if (side[edge->from] != side[edge->to]) {
      const Literal cut = sink_variable(&claim->sink);
      CLAUSE(&claim->sink, -side[edge->from], side[edge->to], cut);
      CLAUSE(&claim->sink, side[edge->from], -side[edge->to], cut);
      inputs[count++] = (CountInput){cut, 0, graph->vertex_at[edge->from], 1};
    }
  }
  claim_at_most(claim, inputs, count, bound);
  memory_free(inputs);
  memory_free(side);
}

static bool build(const Problem *problem, Cost bound, Reductions *reductions, ProofClaim *claim,
                  Error *error) {
  const GraphCut *graph = &problem->cut;
  Merging merging = {graph, reductions, NEW(int32_t, graph->vertex_count),
                     NEW(int32_t, graph->edge_count), 0};
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    merging.leader[vertex] = vertex;
  }
  bool holds = true;
  for (Span line; holds && span_take_line(&reductions->rest, &line);) {
    holds = merge(&merging, line, cost_as_count(bound), error);
  }
  if (holds) {
    encode(&merging, cost_as_count(bound), claim);
  }
  memory_free(merging.leader);
  memory_free(merging.used_in_line);
  return holds;
}

const ClaimType cut_claim = {
    &graph_cut_type,
    "a side for each remaining vertex, a variable for each cut edge, a geometric totalizer",
    hash,
    build,
    .has_reductions = true,
};

typedef struct {
  Cost in, out;
} Throughput;

// Amounts stay below 10^18 and sums are refused past COST_MOST, so nothing overflows.
static bool take_flow(const GraphCut *graph, const Reductions *reductions, Span line,
                      int32_t *last_edge, Throughput *passing, Error *error) {
  Span rest = line;
  int32_t edge;
  int64_t amount;
  if (!span_take_text(&rest, "flow")) {
    return REJECT_AT(reductions->source, line.begin, error, "%s is no reduction of vertex cut",
                     span_quote(line).text);
  }
  if (!reduction_take_index(reductions, &rest, "an edge", graph->edge_count, &edge, error)) {
    return false;
  }
  if (edge <= *last_edge || !span_take_integer(&rest, &amount) || span_size(span_trim(rest)) > 0) {
    return REJECT_AT(reductions->source, line.begin, error,
                     "expected an edge after %d, and one amount", *last_edge);
  }
  *last_edge = edge;
  const Edge ends = graph->edges[edge];
  Throughput *from = &passing[amount < 0 ? ends.to : ends.from];
  Throughput *to = &passing[amount < 0 ? ends.from : ends.to];
  from->out += llabs(amount);
  to->in += llabs(amount);
  return MAX(from->out, to->in) <= COST_MOST ||
         REJECT_AT(reductions->source, line.begin, error, "this flow is more than all costs");
}

static bool check_flow(const GraphCut *graph, Cost bound, Reductions *reductions, Error *error) {
  Throughput *passing = NEW(Throughput, graph->vertex_count);
  const char *const begin = reductions->rest.begin;
  int32_t last_edge = -1;
  bool holds = true;
  for (Span line; holds && span_take_line(&reductions->rest, &line);) {
    holds = take_flow(graph, reductions, line, &last_edge, passing, error);
  }
  for (int32_t vertex = 0; holds && vertex < graph_cut_item_count(graph); vertex++) {
    const Throughput own = passing[vertex];
    holds = (own.out <= MIN(own.in, graph_cut_cost(graph, vertex))) ||
            REJECT_AT(reductions->source, begin, error,
                      "vertex %d gives out more flow than its cost, or than it takes in", vertex);
  }
  const Throughput source = passing[graph->source], sink = passing[graph->sink];
  memory_free(passing);
  return holds && (MAX(source.in - source.out, sink.in - sink.out) > bound ||
                   REJECT_AT(reductions->source, begin, error,
                             "the flow brings no terminal more than %" PRI_COST, bound));
}

static void encode_vertex_cut(const GraphCut *graph, Cost bound, ProofClaim *claim) {
  const int32_t count = graph_cut_item_count(graph);
  Literal *cut = NEW(Literal, graph->vertex_count), *reached = NEW(Literal, graph->vertex_count);
  CountInput *inputs = NEW(CountInput, count);
  for (int32_t vertex = 0; vertex < count; vertex++) {
    cut[vertex] = sink_variable(&claim->sink);
    reached[vertex] = sink_variable(&claim->sink);
    inputs[vertex] =
        (CountInput){cut[vertex], 0, graph->vertex_at[vertex], graph_cut_cost(graph, vertex)};
  }
  cut[graph->source] = cut[graph->sink] = reached[graph->source] = LITERAL_FALSE;
  reached[graph->sink] = LITERAL_TRUE;
  for (const Edge *edge = graph->edges; edge != graph->edges + graph->edge_count; edge++) {
    CLAUSE(&claim->sink, -reached[edge->from], reached[edge->to], cut[edge->to]);
    CLAUSE(&claim->sink, -reached[edge->to], reached[edge->from], cut[edge->from]);
  }
  claim_sum_at_most(claim, inputs, count, bound);
  memory_free(inputs);
  memory_free(reached);
  memory_free(cut);
}

static bool build_vertex_cut(const Problem *problem, Cost bound, Reductions *reductions,
                             ProofClaim *claim, Error *error) {
  const GraphCut *graph = &problem->cut;
  const bool has_flow = span_size(reductions->rest) > 0;
  if (has_flow && !check_flow(graph, bound, reductions, error)) {
    return false;
  }
  if (has_flow || bound < 0 || !graph_cut_is_feasible(graph)) {
    CLAUSE(&claim->sink, LITERAL_FALSE);
  } else {
    encode_vertex_cut(graph, bound, claim);
  }
  return true;
}

const ClaimType vertex_cut_claim = {
    &vertex_cut_type,
    "for each vertex, whether it is cut and whether the sink reaches it; a weighted sum",
    hash,
    build_vertex_cut,
    .has_reductions = true,
};
