// The variables that the formulations share.
#include "encoders/cut/encodings.h"

void cut_add_variables(const GraphCut *graph, const char *vertex_prefix, Formula *formula) {
  formula->cost_at = NEW(Point, graph->edge_count);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    vec_push(&formula->costs, formula_decision(formula, edge));
    formula->cost_at[edge] = graph_cut_edge_place(graph, edge).from;
  }
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    const Literal variable = sink_variable(formula->sink);
    if (formula->sink->role) {
      char text[NAME_TEXT_SIZE];
      const Name name = graph_cut_vertex_name(graph, vertex_prefix, vertex);
      name_text(&name, text);
      sink_role(formula->sink, variable, "%s", text);
    }
  }
}

void cut_add_columns(const GraphCut *graph, const char *vertex_prefix, Program *program) {
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    program_column(program, (Column){.item = edge, .cost = 1});
  }
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    const Name name = graph_cut_vertex_name(graph, vertex_prefix, vertex);
    program_column(program, (Column){.name = name, .item = NO_ITEM, .leads = true});
  }
}

void cut_add_choice_clause(const GraphCut *graph, ClauseSink *sink) {
  IntVec choices = {0};
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    if (cut_is_target(graph, vertex)) {
      vec_push(&choices, cut_vertex_literal(graph, vertex));
    }
  }
  sink_clause(sink, choices.at, choices.count);
  vec_free(&choices);
}

void cut_add_choice_row(const GraphCut *graph, Program *program) {
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    if (cut_is_target(graph, vertex)) {
      program_term(program, cut_vertex_column(graph, vertex), 1);
    }
  }
  program_row(program, (Name){.prefix = "split"}, AT_LEAST, 1);
}
