// The variables that the formulations share.
#include "encoders/cut/encodings.h"

void cut_add_variables(const GraphCut *graph, const char *vertex_prefix, Formula *formula) {
  formula->cost_at = NEW(Point, graph_cut_item_count(graph));
  for (int32_t item = 0; item < graph_cut_item_count(graph); item++) {
    formula_cost(formula, formula_decision(formula, item), graph_cut_cost(graph, item));
    formula->cost_at[item] =
        graph->cuts_vertices ? graph->vertex_at[item] : graph_cut_edge_place(graph, item).from;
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
  for (int32_t item = 0; item < graph_cut_item_count(graph); item++) {
    program_column(program, (Column){.item = item, .cost = graph_cut_cost(graph, item)});
  }
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    const Name name = graph_cut_vertex_name(graph, vertex_prefix, vertex);
    program_column(program, (Column){.name = name, .item = NO_ITEM, .leads = true});
  }
}

void cut_add_step_term(const GraphCut *graph, int32_t edge, int32_t head, Program *program) {
  const int32_t item = graph_cut_stopper(graph, edge, head);
  if (item >= 0) {
    program_term(program, item, 1);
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
