// Reads PACE instances and answers. Memory follows what a file holds, not what its header claims.
#include "frontends/pace/pace.h"

#include <inttypes.h>
#include <string.h>

bool pace_take_content(Span *rest, Span *line) {
  while (span_take_line(rest, line)) {
    *line = span_trim(*line);
    if (span_size(*line) > 0 && !strchr("cC#%", *line->begin)) {
      return true;
    }
  }
  return false;
}

static bool starts_with_digit(Span line) {
  return *line.begin >= '0' && *line.begin <= '9';
}

// Finds the header below any title, and leaves *line just after its kind.
static bool take_header(const PaceFormat *format, Span *rest, Span *line) {
  enum { MAX_TITLE_LINES = 20 };
  for (int32_t i = 0;
       i < MAX_TITLE_LINES && pace_take_content(rest, line) && !starts_with_digit(*line); i++) {
    if (span_take_text(line, "p") && span_take_text(line, format->kind)) {
      return true;
    }
  }
  return false;
}

bool pace_recognise(const PaceFormat *format, const Source *source) {
  Span rest = source_span(source), line;
  return !source->binary && take_header(format, &rest, &line);
}

bool pace_take_number(const Source *source, Span *line, const char *what, int64_t least,
                      int64_t most, int32_t *number, Error *error) {
  Span word;
  span_take_word(line, &word);
  Span digits = word;
  int64_t value;
  if (!span_take_integer(&digits, &value) || span_size(digits) > 0 || value < least ||
      value > most) {
    return FAIL_AT(source, word.begin, error,
                   "expected %s from %" PRId64 " to %" PRId64 ", but found %s", what, least, most,
                   span_size(word) ? span_quote(word).text : "nothing");
  }
  *number = (int32_t)value;
  return true;
}

static bool read_vertices(const PaceFormat *format, const Source *source, Span line,
                          int32_t vertex_count, IntVec *vertices, Error *error) {
  char what[32];
  stpcpy(stpcpy(what, "a "), format->item);
  for (int32_t vertex; span_size(span_trim(line)) > 0; vec_push(vertices, vertex - 1)) {
    if (!pace_take_number(source, &line, what, 1, vertex_count, &vertex, error)) {
      return false;
    }
  }
  return true;
}

static bool read_lines(Pace *pace, const Source *source, Span rest, int32_t promised,
                       Error *error) {
  const PaceFormat *format = pace->format;
  for (Span line; pace_take_content(&rest, &line);) {
    if (pace->lines.count == promised && !format->counts_loosely) {
      return FAIL_AT(source, line.begin, error, "more %ss than the %d that the header states",
                     format->line, promised);
    }
    line.begin += format->tags && is_one_of(*line.begin, format->tags);
    if (!read_vertices(format, source, line, pace->vertex_count, &pace->lines.items, error)) {
      return false;
    }
    lists_close(&pace->lines);
    const int32_t size = lists_size(&pace->lines, pace->lines.count - 1);
    if (format->line_size != 0 && size != format->line_size) {
      return FAIL_AT(source, line.begin, error, "%ss have %d vertices, but this line has %d",
                     format->line, format->line_size, size);
    }
  }
  if (format->counts_loosely && pace->lines.count != promised &&
      2 * pace->lines.count != promised) {
    char text[128];
    snprintf(text, sizeof text, "the file has %d %ss, but its header states %d", pace->lines.count,
             format->line, promised);
    notes_warn(&pace->puzzle.notes, source, rest.end, text);
  }
  return pace->lines.count == promised || format->counts_loosely ||
         FAIL_AT(source, rest.end, error,
                 "the file ends after %d of the %d %ss that the "
                 "header states (blank lines do not count)",
                 pace->lines.count, promised, format->line);
}

static bool read_instance(Pace *pace, const Source *source, Error *error) {
  Span rest = source_span(source), line;
  int32_t promised;
  if (source->binary || !take_header(pace->format, &rest, &line)) {
    return FAIL_AT(source, source->bytes, error, "expected the header 'p %s N M'",
                   pace->format->kind);
  }
  notes_skip_above(&pace->puzzle.notes, source, line.begin, "c");
  if (!pace_take_number(source, &line, "a number of vertices", 0, PACE_MAX_COUNT,
                        &pace->vertex_count, error) ||
      !pace_take_number(source, &line, "a number of lines", 0, PACE_MAX_COUNT, &promised, error)) {
    return false;
  }
  line = span_trim(line);
  if (span_size(line) > 0) {
    return FAIL_AT(source, line.begin, error, "unexpected %s after the header",
                   span_quote(line).text);
  }
  return read_lines(pace, source, rest, promised, error);
}

Puzzle *pace_parse(const PaceFormat *format, const Source *source, Error *error) {
  Pace *pace = NEW(Pace, 1);
  pace->format = format;
  if (!read_instance(pace, source, error)) {
    pace_destroy(&pace->puzzle);
    return NULL;
  }
  return &pace->puzzle;
}

static bool read_bracketed_answer(const Pace *pace, const Source *source, Answer *answer,
                                  Error *error) {
  Span rest = source_span(source);
  bool read = span_take_text(&rest, "[");
  for (int64_t vertex; read && !span_take_text(&rest, "]"); span_take_text(&rest, ",")) {
    read = span_take_integer(&rest, &vertex) && vertex >= 1 && vertex <= PACE_MAX_COUNT;
    vec_push(answer, read ? (int32_t)vertex - 1 : 0);
  }
  return (read && span_size(span_trim(rest)) == 0) ||
         FAIL_AT(source, rest.begin, error, "expected a list of %s, such as [1, 3]",
                 pace->format->items);
}

static bool add_named(const Pace *pace, Span name, Answer *answer, Error *error) {
  const int32_t vertex = words_find(&pace->names, name);
  vec_push(answer, vertex);
  return vertex != NO_WORD ||
         FAIL(error, ERROR_INVALID, "vertex %s does not exist", span_quote(name).text);
}

static bool read_bracketed_names(const Pace *pace, const Source *source, Answer *answer,
                                 Error *error) {
  json_t *list = json_loadb(source->bytes, source->size, 0, NULL);
  bool read = json_is_array(list);
  for (size_t i = 0; i < json_array_size(list); i++) {
    read &= json_is_string(json_array_get(list, i));
  }
  read = read || FAIL_AT(source, source->bytes, error,
                         "expected a list of names in quotes, such as [\"1\", \"b\"]");
  for (size_t i = 0; read && i < json_array_size(list); i++) {
    read = add_named(pace, span_of(json_string_value(json_array_get(list, i))), answer, error);
  }
  json_decref(list);
  return read;
}

// One a line. A name may start as a comment does, so none is skipped.
static bool read_names(const Pace *pace, Span rest, Answer *answer, Error *error) {
  for (Span line; span_take_line(&rest, &line);) {
    line = span_trim(line);
    if (span_size(line) > 0 && !add_named(pace, line, answer, error)) {
      return false;
    }
  }
  return true;
}

static bool read_numbers(const Pace *pace, const Source *source, Span rest, Answer *answer,
                         Error *error) {
  for (Span line; pace_take_content(&rest, &line);) {
    if (!read_vertices(pace->format, source, line, PACE_MAX_COUNT, answer, error)) {
      return false;
    }
  }
  return true;
}

static bool read_listed_answer(const Pace *pace, const Source *source, Answer *answer,
                               Error *error) {
  Span rest = source_span(source), line = rest;
  int32_t stated;
  pace_take_content(&rest, &line);
  if (!pace_take_number(source, &line, "the answer's size", 0, PACE_MAX_COUNT, &stated, error)) {
    return false;
  }
  rest.begin = line.begin;
  if (pace->names.count > 0 ? !read_names(pace, rest, answer, error)
                            : !read_numbers(pace, source, rest, answer, error)) {
    return false;
  }
  return answer->count == stated ||
         FAIL(error, ERROR_INVALID, "the answer states a size of %d, but lists %d", stated,
              answer->count);
}

bool pace_read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                      Error *error) {
  const Pace *pace = pace_of(puzzle);
  (void)notes;
  *answer = (Answer){0};
  const bool bracketed = span_starts_with(span_trim(source_span(source)), "[");
  const bool read = !bracketed              ? read_listed_answer(pace, source, answer, error)
                    : pace->names.count > 0 ? read_bracketed_names(pace, source, answer, error)
                                            : read_bracketed_answer(pace, source, answer, error);
  if (!read) {
    vec_free(answer);
  }
  return read;
}
