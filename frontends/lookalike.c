#include "frontends/lookalike.h"

#include "base/memory.h"
#include "frontends/json.h"

#include <fnmatch.h>
#include <string.h>

enum { LEADING_LINES = 1000 };

// Whether one of the first lines matches the shell pattern, in either case.
static bool has_line(const Source *source, const char *pattern) {
  Span rest = source_span(source), line;
  for (int32_t i = 0; i < LEADING_LINES && span_take_line(&rest, &line); i++) {
    char start[128] = "";
    line = span_trim(line);
    memcpy(start, line.begin, MIN(span_size(line), sizeof start - 1));
    if (fnmatch(pattern, start, FNM_CASEFOLD | FNM_NOESCAPE) == 0) {
      return true;
    }
  }
  return false;
}

static bool is_binary(const Source *source) {
  return source->binary;
}

static bool is_blank(const Source *source) {
  return span_size(span_trim(source_span(source))) == 0;
}

static bool has_json_key(const Source *source, const char *key) {
  json_t *object = first_json_object(source, &(Span){0}, &(Error){0});
  const bool found = json_object_get(object, key) && !json_object_get(object, "grid");
  json_decref(object);
  return found;
}

static bool is_record(const Source *source) {
  return has_json_key(source, "format") && has_json_key(source, "bots");
}

static bool is_result(const Source *source) {
  return has_json_key(source, "status") && has_json_key(source, "puzzle");
}

// Pairs of different numbers, with two values beside 0, which a map of digits does not have.
static bool is_edge_list(const Source *source) {
  int64_t first = 0, count = 0; // one pair alone may be the size of a map
  bool varied = false, may_be_header = true;
  for (Span rest = source_span(source), line; span_take_line(&rest, &line);) {
    line = span_trim(line);
    int64_t from, to;
    if (span_size(line) == 0 || span_starts_with(line, "# ") || *line.begin == '%') {
      continue;
    }
    const bool has_from = span_take_integer(&line, &from);
    const bool is_header = may_be_header && !has_from && span_find(line, ",");
    may_be_header = false;
    if (is_header) {
      continue;
    }
    span_take_text(&line, ",");
    if (!has_from || !span_take_integer(&line, &to) || span_size(line) > 0 || from == to) {
      return false;
    }
    varied |= (from != 0 && to != 0) || (first != 0 && from + to != first);
    first = first != 0 ? first : from + to;
    count++;
  }
  return varied && count > 1;
}

#define AS_A_GRAPH ", which does not say what is asked; try --puzzle dominating-set"

// A kind is known by a test, or else by having a line for each of its patterns.
static const struct {
  const char *verdict;
  const char *patterns[2];
  bool (*test)(const Source *source);
} kinds[] = {
    {"is not a text file, nor a farm's PNG; save a spreadsheet as CSV", .test = is_binary},
    {"is empty", .test = is_blank},
    {"looks like a model in lp_solve's own format; `lp_solve -parse FILE -wfmps OUT` converts it",
     .patterns = {"m[ia][nx]*:*;", "*[<>=]*;"}},
    {"looks like part of an LP model: it lacks 'Subject To' or its objective",
     .patterns = {"m[ia][nx]*", "*[a-z]*[<>]=*[0-9]*"}},
    {"looks like a DIMACS graph" AS_A_GRAPH, .patterns = {"p [ec][do][gl]* [0-9]*"}},
    {"looks like a Matrix Market file" AS_A_GRAPH, .patterns = {"%%MatrixMarket*"}},
    {"looks like a graph's edge list" AS_A_GRAPH, .test = is_edge_list},
    {"looks like a recorded match; `gridc draw FILE -o match.html` replays it", .test = is_record},
    {"looks like a result, not a puzzle; `gridc check PUZZLE FILE` reads one of `solve`, and "
     "`gridc report` those of `bench`",
     .test = is_result},
};

bool refuse_lookalike(const Source *source, Error *error) {
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    const char *const *patterns = kinds[i].patterns;
    if (kinds[i].test
            ? kinds[i].test(source)
            : has_line(source, patterns[0]) && (!patterns[1] || has_line(source, patterns[1]))) {
      error_set(error, ERROR_INPUT, "%s %s", source->name, kinds[i].verdict);
      return true;
    }
  }
  return false;
}
