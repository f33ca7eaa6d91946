#include "frontends/dominating_set/graph.h"

#define GRAPH .line = "edge", .line_size = 2, .item = "vertex", .items = "vertices"

const PaceFormat graph_format = {.kind = "ds", GRAPH};

static const PaceFormat dimacs_formats[] = {
    {.kind = "edges", GRAPH, .tags = "eE", .counts_loosely = true},
    {.kind = "edge", GRAPH, .tags = "eE", .counts_loosely = true},
    {.kind = "col", GRAPH, .tags = "eE", .counts_loosely = true},
};

static bool read_entries(Pace *graph, const Source *source, Span rest, int32_t promised,
                         Error *error) {
  for (Span line; pace_take_content(&rest, &line); lists_close(&graph->lines)) {
    if (graph->lines.count == promised) {
      return FAIL_AT(source, line.begin, error, "more entries than the %d that the header states",
                     promised);
    }
    for (int32_t end = 0, vertex; end < 2; end++) {
      if (!pace_take_number(source, &line, "a vertex", 1, graph->vertex_count, &vertex, error)) {
        return false;
      }
      vec_push(&graph->lines.items, vertex - 1);
    }
  }
  return graph->lines.count == promised ||
         FAIL_AT(source, rest.end, error,
                 "the file ends after %d of the %d entries that the header states",
                 graph->lines.count, promised);
}

// Each stored entry is an edge, whatever its value. `rest` starts after the banner's first word.
static bool read_matrix_market(Pace *graph, const Source *source, Span rest, Error *error) {
  Span line = rest;
  span_take_line(&rest, &line);
  if (!span_take_text(&line, "matrix") || !span_take_text(&line, "coordinate")) {
    return FAIL_AT(source, line.begin, error, "a graph must be a 'matrix coordinate' file");
  }
  int32_t columns, promised;
  line = (Span){rest.end, rest.end};
  pace_take_content(&rest, &line);
  if (!pace_take_number(source, &line, "a number of rows", 0, PACE_MAX_COUNT, &graph->vertex_count,
                        error) ||
      !pace_take_number(source, &line, "a number of columns", 0, PACE_MAX_COUNT, &columns, error) ||
      !pace_take_number(source, &line, "a number of entries", 0, PACE_MAX_COUNT, &promised,
                        error)) {
    return false;
  }
  if (columns != graph->vertex_count) {
    return FAIL_AT(source, line.begin, error, "a graph's matrix must be square, but this is %dx%d",
                   graph->vertex_count, columns);
  }
  return read_entries(graph, source, rest, promised, error);
}

// Such as "p hs 3 2", which is no edge.
static bool has_some_header(const Source *source) {
  Span rest = source_span(source), line, word;
  return pace_take_content(&rest, &line) && span_take_word(&line, &word) && WORD_AMONG(word, "p") &&
         span_take_word(&line, &word) && span_take_word(&line, &word) &&
         span_take_integer(&line, &(int64_t){0});
}

Puzzle *graph_parse(const Source *source, Error *error) {
  for (size_t i = 0; i < COUNT_OF(dimacs_formats); i++) {
    if (pace_recognise(&dimacs_formats[i], source)) {
      Puzzle *puzzle = pace_parse(&dimacs_formats[i], source, error);
      if (puzzle) {
        CONTAINER_OF(puzzle, Pace, puzzle)->format = &graph_format; // in which it is written
      }
      return puzzle;
    }
  }
  if (source->binary || pace_recognise(&graph_format, source) || has_some_header(source)) {
    return pace_parse(&graph_format, source, error);
  }
  Pace *graph = NEW(Pace, 1);
  graph->format = &graph_format;
  Span rest = source_span(source);
  if (span_take_text(&rest, "%%MatrixMarket") || span_take_text(&rest, "%MatrixMarket")
          ? read_matrix_market(graph, source, rest, error)
          : edge_list_read(graph, source, error)) {
    return &graph->puzzle;
  }
  pace_destroy(&graph->puzzle);
  return NULL;
}

void graph_write(const Puzzle *puzzle, FILE *out) {
  if (pace_of(puzzle)->names.count > 0) {
    edge_list_write(pace_of(puzzle), out);
  } else {
    pace_write(puzzle, out);
  }
}
