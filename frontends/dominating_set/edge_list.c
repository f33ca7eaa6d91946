// An edge list has two names on each line, and perhaps more about the edge after them. Its first
// line shows what separates them. A name may be quoted as in CSV.
#include "frontends/dominating_set/graph.h"

#define BLANKS ' ' // as a separator

typedef struct {
  const Source *source;
  Pace *graph;
  char separator;
  char *free_text; // the rest of the graph's name_text
  Error *error;
} EdgeReader;

static bool take_edge_line(Span *rest, Span *line) {
  while (span_take_line(rest, line)) {
    *line = span_trim(*line);
    if (span_size(*line) > 0 && !is_one_of(*line->begin, "#%")) {
      return true;
    }
  }
  return false;
}

// The first that stands outside quotes, and before NetworkX's attributes in braces.
static char find_separator(Span line) {
  bool quoted = false;
  for (const char *at = line.begin; at < line.end && (quoted || *at != '{'); at++) {
    quoted ^= *at == '"';
    if (!quoted && is_one_of(*at, ",;\t")) {
      return *at;
    }
  }
  return BLANKS;
}

static bool is_separator(const EdgeReader *reader, char symbol) {
  return symbol == reader->separator || (reader->separator == BLANKS && symbol == '\t');
}

static bool is_printable(Span name) {
  for (size_t size; span_size(name) > 0; name.begin += size) {
    size = span_character_size(name);
    if (size == 0 || (uint8_t)*name.begin < ' ' || *name.begin == '\x7f') {
      return false;
    }
  }
  return true;
}

// Copies the next name, without its quotes, to the free text.
static bool take_name(EdgeReader *reader, Span *line, Span *name) {
  *line = span_trim(*line);
  const char *start = line->begin, *at = start;
  const bool has_quotes = span_starts_with(*line, "\"");
  char *end = reader->free_text;
  bool quoted = false;
  for (; at < line->end && (quoted || !is_separator(reader, *at)); at++) {
    const bool is_quote = has_quotes && *at == '"';
    if (is_quote && !(quoted && at + 1 < line->end && at[1] == '"')) {
      quoted = !quoted;
    } else {
      *end++ = *at;
      at += is_quote;
    }
  }
  line->begin = at + (at < line->end);
  *name = span_trim((Span){reader->free_text, end});
  reader->free_text = end;
  const char *fault =
      quoted                      ? "this quote is never closed"
      : span_size(*name) == 0     ? "expected a graph: an edge list has two names on each line"
      : !is_printable(*name)      ? "a name must be UTF-8 text without control characters"
      : WORD_AMONG(*name, "null") ? "no vertex may be named null, which stands for no answer"
                                  : NULL;
  return !fault || FAIL_AT(reader->source, start, reader->error, "%s", fault);
}

static bool is_integer(Span name) {
  return span_take_integer(&name, &(int64_t){0}) && span_size(name) == 0;
}

static bool has_only_numbers(EdgeReader reader, Span rest) {
  int64_t count = 0;
  for (Span line, from, to; take_edge_line(&rest, &line); count++) {
    if (!take_name(&reader, &line, &from) || !take_name(&reader, &line, &to) || !is_integer(from) ||
        !is_integer(to)) {
      return false;
    }
  }
  return count > 0;
}

static bool are_usual_titles(const Span ends[2]) {
  return WORD_AMONG(ends[0], "source", "src", "from", "node1", "node_1", "id1", "id_1") &&
         WORD_AMONG(ends[1], "target", "destination", "dst", "to", "node2", "node_2", "id2",
                    "id_2");
}

// The usual titles of the two columns, or any two words above nothing but numbers.
static bool is_header(const EdgeReader *reader, const Span ends[2], Span rest) {
  return are_usual_titles(ends) ||
         (!is_integer(ends[0]) && !is_integer(ends[1]) && has_only_numbers(*reader, rest));
}

// A third word could be an end of the edge, as in "id,from,to" and "a -> b".
static bool is_third_word(Span more) {
  more = span_trim(more);
  return span_size(more) > 0 && !is_one_of(*more.begin, "0123456789+-.{#%,;") &&
         !span_starts_with(more, "weight") && !span_starts_with(more, "Weight");
}

// As many columns as lines. Three weighted edges have that shape too, but more than two vertices.
static bool looks_like_matrix(const EdgeReader *reader, Span line) {
  const Pace *graph = reader->graph;
  int32_t columns = 0;
  for (line = span_trim(line); span_size(line) > 0; line = span_trim(line), columns++) {
    if (!is_one_of(*line.begin, "0123456789")) {
      return false;
    }
    while (line.begin < line.end && !is_separator(reader, *line.begin++)) {
    }
  }
  return columns == graph->lines.count && columns > (graph->names.count > 2 ? 3 : 2);
}

// Without a mark, "N M" above M edges cannot be told from one more edge.
static bool looks_like_sizes(const Pace *graph) {
  const int32_t *ends = lists_begin(&graph->lines, 0);
  Span vertices = graph->names.words[ends[0]], edges = graph->names.words[ends[1]];
  int64_t vertex_count, edge_count;
  return span_take_integer(&vertices, &vertex_count) && span_take_integer(&edges, &edge_count) &&
         edge_count == graph->lines.count - 1 && vertex_count >= graph->names.count - 2 &&
         vertex_count > 2;
}

bool edge_list_read(Pace *graph, const Source *source, Error *error) {
  graph->name_text = NEW(char, source->size + 1);
  EdgeReader reader = {source, graph, 0, graph->name_text, error};
  Notes *notes = &graph->puzzle.notes;
  bool has_more_columns = false;
  Span first = {0};
  for (Span rest = source_span(source), line, ends[2]; take_edge_line(&rest, &line);) {
    const Span whole = line;
    const bool is_first = reader.separator == 0;
    if (is_first) {
      reader.separator = find_separator(line);
      first = line;
    }
    if (!take_name(&reader, &line, &ends[0]) || !take_name(&reader, &line, &ends[1])) {
      return false;
    }
    if (is_first && !are_usual_titles(ends) && is_third_word(line)) {
      return FAIL_AT(source, line.begin, error,
                     "cannot tell which two columns are the ends of an edge; make them the first "
                     "two, under the titles source and target");
    }
    if (is_first && is_header(&reader, ends, rest)) {
      notes_skip(notes, source, whole, "a header");
      continue;
    }
    if (!has_more_columns && span_size(line) > 0 && !span_equals(line, "{}")) {
      has_more_columns = true;
      notes_warn(notes, source, line.begin, "all that follows the two names on a line is ignored");
    }
    vec_push(&graph->lines.items, words_add(&graph->names, ends[0]));
    vec_push(&graph->lines.items, words_add(&graph->names, ends[1]));
    lists_close(&graph->lines);
  }
  graph->vertex_count = graph->names.count;
  if (graph->lines.count == 0) {
    return FAIL_AT(source, source->bytes, error, "expected a graph, but found no edge");
  }
  if (looks_like_matrix(&reader, first)) {
    return FAIL_AT(source, first.begin, error,
                   "this looks like an adjacency matrix, which is not read; an edge list of this "
                   "shape needs the titles source and target above it");
  }
  if (looks_like_sizes(graph)) {
    notes_warn(
        notes, source, source->bytes,
        "the first pair is read as an edge; if it holds the graph's sizes, put 'p ds' before it");
  }
  return true;
}

void edge_list_write(const Pace *graph, FILE *out) {
  fputs("source,target\n", out);
  for (int32_t i = 0; i < graph->lines.items.count; i++) {
    const Span name = graph->names.words[graph->lines.items.at[i]];
    fputc('"', out);
    for (const char *at = name.begin; at < name.end; at++) {
      if (*at == '"') {
        fputc('"', out);
      }
      fputc(*at, out);
    }
    fputs(i % 2 == 0 ? "\"," : "\"\n", out);
  }
}
