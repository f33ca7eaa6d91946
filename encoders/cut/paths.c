// Paths that must each be cut. first(t) says that t is the first target on the far side, so that
// the root and all earlier targets are on the near side; cut(e) says that e is cut.
//
//   split  first(t) for some target t
//   path   for each path P from t to the root or an earlier target:
//          the sum of cut(e) over P >= first(t)
//
// Ending at any earlier target keeps the paths short. Those of one edge are stated at the outset.
// The others are exponentially many, and are added as candidates leave them uncut. In a vertex
// cut, the sum is over the inner vertices of P.
#include "core/network.h"
#include "encoders/cut/encodings.h"

static const char SPLIT[] = "some vertex is the first on the far side";
static const char STEP[] = "its edges to earlier vertices are cut";

#define TOLERANCE 1e-4

enum { NEAR = 1 };

// The target for which this edge alone is a path, or NO_VERTEX.
static int32_t target_of_step(const GraphCut *graph, int32_t edge) {
  const Edge ends = graph->edges[edge];
  if (graph->sink == NO_VERTEX) {
    return MAX(ends.from, ends.to);
  }
  const bool direct = (ends.from == graph->source && ends.to == graph->sink) ||
                      (ends.from == graph->sink && ends.to == graph->source);
  return direct ? graph->sink : NO_VERTEX;
}

static void to_cnf(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  (void)options;
  const GraphCut *graph = &problem->cut;
  cut_add_variables(graph, "first", formula);
  sink_family(formula->sink, SPLIT);
  cut_add_choice_clause(graph, formula->sink);
  sink_family(formula->sink, STEP);
  for (int32_t edge = 0; edge < graph->edge_count && !formula->sink->stopped; edge++) {
    const int32_t target = target_of_step(graph, edge);
    if (target != NO_VERTEX) {
      CLAUSE(formula->sink, -cut_vertex_literal(graph, target),
             cut_step_literal(graph, edge, target));
    }
  }
}

static void to_program(const Problem *problem, const EncodeOptions *options, Program *program) {
  (void)options;
  const GraphCut *graph = &problem->cut;
  cut_add_columns(graph, "first", program);
  program_family(program, SPLIT);
  cut_add_choice_row(graph, program);
  program_family(program, STEP);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    const int32_t target = target_of_step(graph, edge);
    if (target != NO_VERTEX) {
      cut_add_step_term(graph, edge, target, program);
      program_term(program, cut_vertex_column(graph, target), -1);
      program_row(program, graph_cut_edge_name(graph, "step", edge), AT_LEAST, 0);
    }
  }
}

typedef struct {
  Separator separator;
  const GraphCut *graph;
  Network network;
  int32_t *side; // by vertex: NEAR or 0
} PathFinder;

// Keeps later paths off the item that stops this arc.
static void close_item(PathFinder *finder, int32_t arc, IntVec *closed) {
  Network *network = &finder->network;
  const int32_t head = network_head(network, arc);
  network_reset_edge(network, arc / 2, false);
  vec_push(closed, arc / 2);
  if (finder->graph->cuts_vertices && head != finder->graph->source) {
    // There is one target, so these need not be opened again.
    for (int32_t i = network->first[head]; i < network->first[head + 1]; i++) {
      network_reset_edge(network, network->arcs[i] / 2, false);
    }
  }
}

// Adds the clauses of disjoint paths from `target`, all of items that are not cut at all.
static void add_uncut_paths(PathFinder *finder, int32_t target, ClauseSink *violated) {
  Network *network = &finder->network;
  IntVec clause = {0}, used = {0};
  while (network_send(network, target, (Destination){finder->side, NEAR}, 1, NULL) == 1) {
    clause.count = 0;
    vec_push(&clause, -cut_vertex_literal(finder->graph, target));
    for (int32_t i = 0; i < network->trail.count; i++) {
      const int32_t arc = network->trail.at[i];
      vec_push(&clause, cut_step_literal(finder->graph, arc / 2, network_head(network, arc)));
      close_item(finder, arc, &used);
    }
    sink_clause(violated, clause.at, clause.count);
  }
  for (int32_t i = 0; i < used.count; i++) {
    network_reset_edge(network, used.at[i], true);
  }
  vec_free(&clause);
  vec_free(&used);
}

static bool is_stopped(const GraphCut *graph, const double *values, int32_t edge, int32_t head) {
  const int32_t item = graph_cut_stopper(graph, edge, head);
  return item >= 0 && values[item] >= TOLERANCE;
}

static void separate(Separator *separator, const double *values, ClauseSink *violated) {
  PathFinder *finder = CONTAINER_OF(separator, PathFinder, separator);
  const GraphCut *graph = finder->graph;
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    network_reset_edge(&finder->network, edge,
                       !is_stopped(graph, values, edge, graph->edges[edge].from) &&
                           !is_stopped(graph, values, edge, graph->edges[edge].to));
  }
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    finder->side[vertex] = vertex == cut_root(graph) ? NEAR : 0;
  }
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    if (cut_is_target(graph, vertex)) {
      if (values[cut_vertex_column(graph, vertex)] > 0.5) {
        add_uncut_paths(finder, vertex, violated);
      }
      finder->side[vertex] = NEAR;
    }
  }
}

static void destroy(Separator *separator) {
  PathFinder *finder = CONTAINER_OF(separator, PathFinder, separator);
  network_free(&finder->network);
  memory_free(finder->side);
  memory_free(finder);
}

static Separator *new_separator(const Problem *problem) {
  PathFinder *finder = NEW(PathFinder, 1);
  *finder = (PathFinder){
      .separator = {separate, destroy},
      .graph = &problem->cut,
      .network = network_of(&problem->cut),
      .side = NEW(int32_t, problem->cut.vertex_count),
  };
  return &finder->separator;
}

const Encoding cut_paths_encoding = {
    .name = "paths",
    .description = "every path between the two sides is cut, added lazily",
    .to_cnf = to_cnf,
    .to_program = to_program,
    .separator = new_separator,
};
