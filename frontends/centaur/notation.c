// The reader is a loop over three tokens: a field, an opening and a closing bracket. It counts
// brackets so that a list that was cut short, or a pair with one field, is never read as another.
#include "frontends/centaur/notation.h"

enum { MOST_NESTING = 16 };

PairText notation_pair(const Farm *farm, Passage passage) {
  const Point from = farm_passage_start(farm, passage), to = farm_passage_end(farm, passage);
  PairText pair;
  snprintf(pair.text, sizeof pair.text, "((%d, %d), (%d, %d))", from.x, from.y, to.x, to.y);
  return pair;
}

void notation_write(const Farm *farm, const IntVec *passages, FILE *out) {
  fputc('[', out);
  for (int32_t i = 0; i < passages->count; i++) {
    fprintf(out, "%s%s", i > 0 ? ", " : "", notation_pair(farm, passages->at[i]).text);
  }
  fputs("]\n", out);
}

typedef struct {
  const Farm *farm;
  const Source *source;
  Span rest;
  ErrorKind misfit;
  const char *opened[MOST_NESTING];
  int32_t depth;
  const char *first_at; // where a field that awaits its partner stands, or NULL
  Point first;
} BarrierReader;

// False at the end.
static bool skip_to_token(Span *rest) {
  while (rest->begin < rest->end) {
    Span comment;
    if (*rest->begin == '#') {
      span_take_line(rest, &comment);
    } else if (is_one_of(*rest->begin, " \t\n\r,;-\"'")) {
      rest->begin++;
    } else {
      return true;
    }
  }
  return false;
}

static bool expected(const BarrierReader *reader, const char *what, Error *error) {
  Span rest = span_trim(reader->rest), line = rest;
  if (!span_take_line(&rest, &line)) {
    return FAIL_AT(reader->source, reader->rest.begin, error, "expected %s, but the text ends",
                   what);
  }
  return FAIL_AT(reader->source, line.begin, error, "expected %s, not %s", what,
                 span_quote(line).text);
}

// Reads on from a field's x.
static bool read_field(BarrierReader *reader, const char *at, int64_t x, Point *field,
                       Error *error) {
  int64_t y = 0;
  if (!span_take_text(&reader->rest, ",")) {
    span_take_text(&reader->rest, ";");
  }
  if (!span_take_integer(&reader->rest, &y)) {
    return expected(reader, "the field's row", error);
  }
  if (!span_take_text(&reader->rest, ")") && !span_take_text(&reader->rest, "]")) {
    return expected(reader, "')' after the field's column and row", error);
  }
  Error cause;
  if (!farm_locate(reader->farm, x, y, field, &cause)) {
    source_error(reader->source, at, error, reader->misfit, "%s", cause.message);
    return false;
  }
  return true;
}

static bool add_field(BarrierReader *reader, const char *at, Point field, IntVec *passages,
                      Error *error) {
  if (!reader->first_at) {
    reader->first_at = at;
    reader->first = field;
    return true;
  }
  const Passage passage = farm_passage_between(reader->farm, reader->first, field);
  if (passage == NO_PASSAGE) {
    source_error(reader->source, reader->first_at, error, reader->misfit,
                 "(%d, %d) and (%d, %d) are not neighbours, so no barrier can stand between them",
                 reader->first.x, reader->first.y, field.x, field.y);
    return false;
  }
  vec_push(passages, passage);
  reader->first_at = NULL;
  return true;
}

static bool check_no_lone_field(const BarrierReader *reader, Error *error) {
  return !reader->first_at || FAIL_AT(reader->source, reader->first_at, error,
                                      "a barrier needs two fields, and (%d, %d) stands alone",
                                      reader->first.x, reader->first.y);
}

static bool read_token(BarrierReader *reader, IntVec *passages, Error *error) {
  const char *at = reader->rest.begin;
  if (!is_one_of(*at, "([])")) {
    return expected(reader, "a pair of fields such as ((0, 0), (1, 1))", error);
  }
  reader->rest.begin++;
  if (is_one_of(*at, "])")) {
    return check_no_lone_field(reader, error) &&
           (reader->depth-- > 0 || FAIL_AT(reader->source, at, error, "'%c' closes nothing", *at));
  }
  int64_t x = 0;
  Point field;
  if (span_take_integer(&reader->rest, &x)) {
    return read_field(reader, at, x, &field, error) &&
           add_field(reader, at, field, passages, error);
  }
  if (reader->depth == MOST_NESTING) {
    return FAIL_AT(reader->source, at, error, "brackets nest more than %d deep", MOST_NESTING);
  }
  reader->opened[reader->depth++] = at;
  return check_no_lone_field(reader, error);
}

bool notation_read(const Farm *farm, const Source *source, Span text, ErrorKind misfit,
                   IntVec *passages, Error *error) {
  BarrierReader reader = {.farm = farm, .source = source, .rest = text, .misfit = misfit};
  while (skip_to_token(&reader.rest)) {
    if (!read_token(&reader, passages, error)) {
      return false;
    }
  }
  if (reader.depth > 0) {
    const char *bracket = reader.opened[reader.depth - 1];
    return FAIL_AT(source, bracket, error, "'%c' is never closed; is the list cut short?",
                   *bracket);
  }
  return check_no_lone_field(&reader, error);
}

const char *notation_start(Span line) {
  if (skip_to_token(&line) && is_one_of(*line.begin, "([")) {
    return line.begin;
  }
  for (const char *at = line.begin; at < line.end && *at != '#'; at++) {
    Span rest = {at + 1, line.end};
    if (is_one_of(*at, "([") &&
        (span_take_text(&rest, "(") || span_take_text(&rest, "[") ||
         (span_take_integer(&rest, &(int64_t){0}) && span_take_text(&rest, ",")))) {
      return at;
    }
  }
  return NULL;
}

bool notation_read_answer(const Farm *farm, const Source *source, IntVec *passages, Error *error) {
  Span rest = source_span(source), line;
  while (!source->binary && span_take_line(&rest, &line)) {
    const char *start = notation_start(line);
    if (start) {
      return notation_read(farm, source, (Span){start, rest.end}, ERROR_INVALID, passages, error);
    }
  }
  return FAIL_AT(source, source->bytes, error,
                 "expected a list of barriers such as [((1, 1), (0, 2)), ((3, 1), (4, 2))]");
}
