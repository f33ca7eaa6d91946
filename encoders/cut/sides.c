// Side labels. side(v) says that v is on the far side, and cut(e) that e is cut.
//
//   root    not side(root)
//   split   side(t) for some target t
//   border  for each edge e = uv:  cut(e) >= side(u) - side(v),  cut(e) >= side(v) - side(u)
//
// In a vertex cut, cut(v) takes the place of the first cut(e), and cut(u) that of the second. So
// the far side spreads to every neighbour that is not cut. That of a terminal is 0.
#include "encoders/cut/encodings.h"

static const char ROOT[] = "one vertex stays on the near side";
static const char SPLIT[] = "another is on the far side";
static const char BORDER[] = "an edge between the two sides is cut";
static const char SAFE[] = "no intruder gets to what is protected";
static const char INTRUDED[] = "intruders are where they start";
static const char SPREAD[] = "intruders get to each neighbour that is not blocked";

static void add_border_clauses(const GraphCut *graph, ClauseSink *sink) {
  for (int32_t edge = 0; edge < graph->edge_count && !sink->stopped; edge++) {
    const Literal from = cut_vertex_literal(graph, graph->edges[edge].from);
    const Literal to = cut_vertex_literal(graph, graph->edges[edge].to);
    CLAUSE(sink, -from, to, cut_step_literal(graph, edge, graph->edges[edge].to));
    CLAUSE(sink, from, -to, cut_step_literal(graph, edge, graph->edges[edge].from));
  }
}

static void to_cnf(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  (void)options;
  const GraphCut *graph = &problem->cut;
  cut_add_variables(graph, "side", formula);
  sink_family(formula->sink, graph->cuts_vertices ? SAFE : ROOT);
  CLAUSE(formula->sink, -cut_vertex_literal(graph, cut_root(graph)));
  sink_family(formula->sink, graph->cuts_vertices ? INTRUDED : SPLIT);
  cut_add_choice_clause(graph, formula->sink);
  sink_family(formula->sink, graph->cuts_vertices ? SPREAD : BORDER);
  add_border_clauses(graph, formula->sink);
}

// `sign` is 1 for side(from) - side(to), and -1 for the reverse.
static void add_border_row(const GraphCut *graph, int32_t edge, int32_t sign, Program *program) {
  cut_add_step_term(graph, edge, sign > 0 ? graph->edges[edge].to : graph->edges[edge].from,
                    program);
  program_term(program, cut_vertex_column(graph, graph->edges[edge].from), -sign);
  program_term(program, cut_vertex_column(graph, graph->edges[edge].to), sign);
  program_row(program, graph_cut_edge_name(graph, sign > 0 ? "leave" : "enter", edge), AT_LEAST, 0);
}

static void to_program(const Problem *problem, const EncodeOptions *options, Program *program) {
  (void)options;
  const GraphCut *graph = &problem->cut;
  cut_add_columns(graph, "side", program);
  program_family(program, graph->cuts_vertices ? SAFE : ROOT);
  program_term(program, cut_vertex_column(graph, cut_root(graph)), 1);
  program_row(program, (Name){.prefix = "root"}, EQUAL, 0);
  program_family(program, graph->cuts_vertices ? INTRUDED : SPLIT);
  cut_add_choice_row(graph, program);
  program_family(program, graph->cuts_vertices ? SPREAD : BORDER);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    add_border_row(graph, edge, 1, program);
    add_border_row(graph, edge, -1, program);
  }
}

const Encoding cut_sides_encoding = {
    .name = "sides",
    .description = "a side for each field or cell; what joins the sides is cut",
    .to_cnf = to_cnf,
    .to_program = to_program,
};
