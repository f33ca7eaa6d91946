// Reads PACE instances and answers. Memory follows what a file holds, not what its header claims.
#include "frontends/pace/pace.h"

#include <inttypes.h>
#include <string.h>

#define MAX_COUNT 50000000

// The next line that is neither blank nor a comment.
static bool take_content(Span *rest, Span *line) {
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
  for (int32_t i = 0; i < MAX_TITLE_LINES && take_content(rest, line) && !starts_with_digit(*line);
       i++) {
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

// Takes the next word of the line, which must be a number.
static bool take_number(const Source *source, Span *line, const char *what, int64_t least,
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

static bool read_vertices(const Source *source, Span line, int32_t vertex_count, IntVec *vertices,
                          Error *error) {
  for (int32_t vertex; span_size(span_trim(line)) > 0; vec_push(vertices, vertex - 1)) {
    if (!take_number(source, &line, "a vertex", 1, vertex_count, &vertex, error)) {
      return false;
    }
  }
  return true;
}

static bool read_lines(Pace *pace, const Source *source, Span rest, int32_t promised,
                       Error *error) {
  const PaceFormat *format = pace->format;
  for (Span line; take_content(&rest, &line);) {
    if (pace->lines.count == promised) {
      return FAIL_AT(source, line.begin, error, "more %ss than the %d that the header states",
                     format->line, promised);
    }
    if (!read_vertices(source, line, pace->vertex_count, &pace->lines.items, error)) {
      return false;
    }
    lists_close(&pace->lines);
    const int32_t size = lists_size(&pace->lines, pace->lines.count - 1);
    if (format->line_size != 0 && size != format->line_size) {
      return FAIL_AT(source, line.begin, error, "%ss have %d vertices, but this line has %d",
                     format->line, format->line_size, size);
    }
  }
  return pace->lines.count == promised || FAIL_AT(source, rest.end, error,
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
  if (!take_number(source, &line, "a number of vertices", 0, MAX_COUNT, &pace->vertex_count,
                   error) ||
      !take_number(source, &line, "a number of lines", 0, MAX_COUNT, &promised, error)) {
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

static bool read_bracketed_answer(const Source *source, Answer *answer, Error *error) {
  Span rest = source_span(source);
  bool read = span_take_text(&rest, "[");
  for (int64_t vertex; read && !span_take_text(&rest, "]"); span_take_text(&rest, ",")) {
    read = span_take_integer(&rest, &vertex) && vertex >= 1 && vertex <= MAX_COUNT;
    vec_push(answer, read ? (int32_t)vertex - 1 : 0);
  }
  return (read && span_size(span_trim(rest)) == 0) ||
         FAIL_AT(source, rest.begin, error, "expected a list of vertices, such as [1, 3]");
}

static bool read_listed_answer(const Source *source, Answer *answer, Error *error) {
  Span rest = source_span(source), line = rest;
  int32_t stated;
  take_content(&rest, &line);
  if (!take_number(source, &line, "the answer's size", 0, MAX_COUNT, &stated, error)) {
    return false;
  }
  do {
    if (!read_vertices(source, line, MAX_COUNT, answer, error)) {
      return false;
    }
  } while (take_content(&rest, &line));
  return answer->count == stated ||
         FAIL(error, ERROR_INVALID, "the answer states a size of %d, but lists %d", stated,
              answer->count);
}

bool pace_read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                      Error *error) {
  (void)puzzle;
  (void)notes;
  *answer = (Answer){0};
  const bool bracketed = span_starts_with(span_trim(source_span(source)), "[");
  const bool read = (bracketed ? read_bracketed_answer : read_listed_answer)(source, answer, error);
  if (!read) {
    vec_free(answer);
  }
  return read;
}
