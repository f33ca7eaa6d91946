// Reads a results file a line at a time, so that memory follows the longest line and not the file.
#include "lab/report/results.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define CHUNK_BYTES ((size_t)1 << 16)
#define LARGEST_FIGURE 1e18

const char *outcome_name(Outcome outcome) {
  static const char *const names[OUTCOME_COUNT] = {"done",  "timeout", "memout",
                                                   "crash", "error",   "wrong"};
  return names[outcome];
}

static bool read_text(const json_t *row, const char *key, const char **text, Error *error) {
  *text = json_string_value(json_object_get(row, key));
  return *text || FAIL(error, ERROR_INPUT, "the row has no text \"%s\"", key);
}

static bool read_figure(const json_t *object, const char *key, double *figure, Error *error) {
  const json_t *value = json_object_get(object, key);
  if (!value || json_is_null(value)) {
    *figure = NAN;
    return true;
  }
  *figure = json_number_value(value);
  return (json_is_number(value) && *figure >= 0 && *figure <= LARGEST_FIGURE) ||
         FAIL(error, ERROR_INPUT, "\"%s\" must be null or a number from 0 to 1e18", key);
}

// From version 2 on, it may be negative.
static bool read_objective(const json_t *row, const char *key, double *figure, Error *error) {
  const json_t *value = json_object_get(row, key);
  *figure = json_number_value(value);
  return (*figure < 0 && *figure >= -LARGEST_FIGURE &&
          json_number_value(json_object_get(row, "version")) > 1) ||
         read_figure(row, key, figure, error);
}

static bool read_status(const json_t *row, Status *status, Error *error) {
  const char *name;
  if (!read_text(row, "status", &name, error)) {
    return false;
  }
  for (*status = STATUS_UNKNOWN; *status <= STATUS_REFUTED; (*status)++) {
    if (strcmp(name, status_name(*status)) == 0) {
      return true;
    }
  }
  return FAIL(error, ERROR_INPUT, "unknown status %s", span_quote(span_of(name)).text);
}

// A row from another tool may lack the outcome, which then follows from the status.
static bool read_outcome(const json_t *row, Finding *finding, Error *error) {
  const char *name = json_string_value(json_object_get(row, "outcome"));
  if (!name) {
    const bool bounded =
        json_is_number(json_object_get(row, finding->maximises ? "at_least" : "at_most"));
    const bool open =
        finding->status == STATUS_UNKNOWN || (finding->status == STATUS_FEASIBLE && !bounded);
    finding->outcome = open ? OUTCOME_TIMEOUT : OUTCOME_DONE;
    return true;
  }
  for (finding->outcome = 0; finding->outcome < OUTCOME_COUNT; finding->outcome++) {
    if (strcmp(name, outcome_name(finding->outcome)) == 0) {
      return true;
    }
  }
  return FAIL(error, ERROR_INPUT, "unknown outcome %s", span_quote(span_of(name)).text);
}

// Folds what the status claims into the bound.
static void tighten_bound(const json_t *row, Finding *finding) {
  const json_t *at_most = json_object_get(row, "at_most");
  const bool steps_by_one = json_number_value(json_object_get(row, "version")) == 1;
  if (finding->status == STATUS_INFEASIBLE) {
    finding->bound = finding->maximises ? -INFINITY : INFINITY;
  } else if (finding->status == STATUS_OPTIMAL) {
    finding->bound = (finding->maximises ? fmin : fmax)(finding->bound, finding->objective);
  } else if (finding->status == STATUS_REFUTED && json_is_number(at_most) && steps_by_one) {
    finding->bound = fmax(finding->bound, json_number_value(at_most) + 1);
  }
}

static bool read_finding(const json_t *row, Finding *finding, Error *error) {
  const json_t *model = json_object_get(row, "model");
  double *measures = finding->measures;
  finding->maximises = json_is_true(json_object_get(row, "maximises"));
  if (!read_status(row, &finding->status, error) || !read_outcome(row, finding, error) ||
      !read_objective(row, "objective", &finding->objective, error) ||
      !read_objective(row, finding->maximises ? "upper_bound" : "lower_bound", &finding->bound,
                      error) ||
      !read_objective(row, "optimum", &finding->optimum, error) ||
      !read_figure(row, "seconds", &measures[MEASURE_WALL], error) ||
      !read_figure(row, "cpu_seconds", &measures[MEASURE_CPU], error) ||
      !read_figure(row, "peak_bytes", &measures[MEASURE_PEAK_BYTES], error) ||
      !read_figure(model, "variables", &measures[MEASURE_VARIABLES], error) ||
      !read_figure(model, "constraints", &measures[MEASURE_CONSTRAINTS], error) ||
      !read_figure(model, "literals", &measures[MEASURE_LITERALS], error)) {
    return false;
  }
  tighten_bound(row, finding);
  return true;
}

// Also takes 1.0, which a row may hold after a trip through a data frame. Anything else is 0.
static json_int_t whole_number(const json_t *value) {
  const double number = json_number_value(value);
  return number == floor(number) && fabs(number) <= LARGEST_FIGURE ? (json_int_t)number : 0;
}

static bool read_version(const json_t *row, Error *error) {
  const json_int_t version = whole_number(json_object_get(row, "version"));
  if (version < 1) {
    return FAIL(error, ERROR_INPUT, "not a row of gridc bench: it has no \"version\" number");
  }
  return version <= RESULTS_VERSION ||
         FAIL(error, ERROR_INPUT,
              "results of version %lld need a newer gridc; this one reads up to %d",
              (long long)version, RESULTS_VERSION);
}

static bool read_repeat(const json_t *row, int32_t *repeat, Error *error) {
  const json_t *value = json_object_get(row, "repeat");
  const json_int_t number = value ? whole_number(value) : 1;
  *repeat = (int32_t)number;
  return (number >= 1 && number <= RESULTS_MAX_REPEATS) ||
         FAIL(error, ERROR_INPUT, "\"repeat\" must be from 1 to %d", RESULTS_MAX_REPEATS);
}

static bool pass_row(const json_t *json, RowReader *reader, Error *error) {
  ResultsRow row = {.json = json};
  return read_version(json, error) && read_text(json, "instance", &row.instance, error) &&
         read_text(json, "instance_hash", &row.hash, error) &&
         read_text(json, "config", &row.config, error) &&
         read_text(json, "puzzle", &row.puzzle, error) && read_repeat(json, &row.repeat, error) &&
         read_figure(json, "time_limit", &row.time_limit, error) &&
         read_figure(json, "instance_size", &row.instance_size, error) &&
         read_finding(json, &row.finding, error) && reader->take(reader, &row, error);
}

typedef struct {
  FILE *stream;
  const char *name;
  char *bytes;
  size_t begin, end, capacity; // the unread bytes
  long number;                 // of the line last taken
  long rows;
} LineReader;

// Takes the next line with its newline, which the last may lack. At the end it is empty.
static bool take_line(LineReader *lines, Span *line, Error *error) {
  size_t searched = 0;
  lines->number++;
  for (;;) {
    const size_t size = lines->end - lines->begin;
    const char *begin = lines->bytes + lines->begin;
    const char *newline = memchr(begin + searched, '\n', size - searched);
    if (newline || feof(lines->stream)) {
      *line = (Span){begin, newline ? newline + 1 : begin + size};
      lines->begin += span_size(*line);
      return true;
    }
    if (size > RESULTS_MAX_LINE) {
      return FAIL(error, ERROR_INPUT, "%s:%ld:1: the line is longer than %zu MB", lines->name,
                  lines->number, RESULTS_MAX_LINE >> 20);
    }
    memmove(lines->bytes, begin, size);
    RESERVE(char, lines->bytes, lines->capacity, size + CHUNK_BYTES);
    lines->begin = 0;
    lines->end = size + fread(lines->bytes + size, 1, CHUNK_BYTES, lines->stream);
    searched = size;
    if (ferror(lines->stream)) {
      return FAIL(error, ERROR_INPUT, "cannot read %s: %s", lines->name, strerror(errno));
    }
  }
}

// Without a row before it, only the start of a row counts: any other file is not ours to mend.
static bool is_torn(const LineReader *lines, Span line) {
  static const char start[] = "{\"version\":";
  return line.end[-1] != '\n' &&
         (lines->rows > 0 || memcmp(line.begin, start, MIN(span_size(line), strlen(start))) == 0);
}

static bool read_line(LineReader *lines, Span line, RowReader *reader, bool *torn, Error *error) {
  if (lines->number == 1 && span_starts_with(line, "\xef\xbb\xbf")) {
    line.begin += 3;
  }
  if (span_size(span_trim(line)) == 0) {
    return true;
  }
  json_error_t fault;
  json_t *json = json_loadb(line.begin, span_size(line), 0, &fault);
  if (!json) {
    *torn = json_error_code(&fault) != json_error_end_of_input_expected && is_torn(lines, line);
    return *torn || FAIL(error, ERROR_INPUT, "%s:%ld:%d: not a row of gridc bench: %s", lines->name,
                         lines->number, MAX(fault.column, 1), fault.text);
  }
  const bool taken = pass_row(json, reader, error);
  if (!taken) {
    error_prefix(error, "%s:%ld:1", lines->name, lines->number);
  }
  lines->rows++;
  json_decref(json);
  return taken;
}

bool results_read(FILE *stream, const char *name, RowReader *reader, bool *torn, Error *error) {
  LineReader lines = {
      .stream = stream, .name = name, .bytes = NEW(char, CHUNK_BYTES), .capacity = CHUNK_BYTES};
  Span line;
  bool read;
  *torn = false;
  do {
    read = take_line(&lines, &line, error) && read_line(&lines, line, reader, torn, error);
  } while (read && span_size(line) > 0);
  memory_free(lines.bytes);
  return read;
}
