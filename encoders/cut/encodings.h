// The formulations of a graph cut, and what they share.
//
// Each parts a root from one of the targets: the source from the sink, or else vertex 0 from any
// other. Each has a variable for every item, which is true if it is cut, and then one for every
// vertex, which holds for at least one target.
#pragma once

#include "encoders/encoding.h"

extern const Encoding cut_sides_encoding, cut_paths_encoding;

void cut_add_variables(const GraphCut *graph, const char *vertex_prefix, Formula *formula);
void cut_add_columns(const GraphCut *graph, const char *vertex_prefix, Program *program);

// Adds the column that stops a step along the edge to `head`, if there is one, to the open row.
void cut_add_step_term(const GraphCut *graph, int32_t edge, int32_t head, Program *program);

// The variable of some target is true.
void cut_add_choice_clause(const GraphCut *graph, ClauseSink *sink);
void cut_add_choice_row(const GraphCut *graph, Program *program);

static inline int32_t cut_root(const GraphCut *graph) {
  return graph->source == NO_VERTEX ? 0 : graph->source;
}

static inline bool cut_is_target(const GraphCut *graph, int32_t vertex) {
  return graph->sink == NO_VERTEX ? vertex > 0 : vertex == graph->sink;
}

// That a step along the edge to `head` is stopped.
static inline Literal cut_step_literal(const GraphCut *graph, int32_t edge, int32_t head) {
  const int32_t item = graph_cut_stopper(graph, edge, head);
  return item < 0 ? LITERAL_FALSE : item + 1;
}

static inline int32_t cut_vertex_column(const GraphCut *graph, int32_t vertex) {
  return graph_cut_item_count(graph) + vertex;
}

static inline Literal cut_vertex_literal(const GraphCut *graph, int32_t vertex) {
  return cut_vertex_column(graph, vertex) + 1;
}
