#include "formats/model/scan.h"

#include <stdio.h>
#include <zlib.h>

enum { LINES_PER_POLL = 4096 };

// A file can use no more variables than it has bytes, but it may leave some numbers unused.
static int64_t variable_limit(const Scan *scan) {
  return (int64_t)scan->source->size + (1 << 22);
}

static void run(Scan *scan) {
  scan->rest = source_span(scan->source);
  scan->constraint_count = scan->literal_count = 0;
  scan->objective = 0;
  scan->broken = NULL;
  scan->format->scan(scan);
}

bool scan_start(Scan *scan, const Format *format, const Source *source, const Deadline *deadline,
                Error *error) {
  *scan = (Scan){.format = format, .source = source, .deadline = deadline};
  run(scan);
  return !scan->too_many_variables ||
         FAIL(error, ERROR_INPUT, "%s: a variable's number is above %lld, the limit for its size",
              source->name, (long long)variable_limit(scan));
}

void scan_evaluate(Scan *scan, const double *values) {
  scan->values = values;
  run(scan);
  scan->values = NULL;
  if (scan->unfamiliar) {
    scan->broken = NULL;
  }
}

int32_t scan_find(const Scan *scan, Span label) {
  if (scan->names.count > 0) {
    return words_find(&scan->names, label);
  }
  const int64_t number = label_number(label);
  return number <= scan->variable_count ? (int32_t)number - 1 : NO_WORD;
}

Quoted scan_label(const Scan *scan, int32_t variable) {
  if (scan->names.count > 0) {
    return span_quote(scan->names.words[variable]);
  }
  Quoted label;
  snprintf(label.text, sizeof label.text, "%s%d", scan->format->label_prefix, variable + 1);
  return label;
}

uint32_t scan_checksum(const Format *format, const Source *source) {
  Scan scan = {.format = format, .rest = source_span(source)};
  uLong checksum = 0;
  // Lines that follow each other in the file are summed as one run, which is far faster.
  Span run_of_lines = {0}, line;
  for (bool more = true; more;) {
    more = scan_line(&scan, &line);
    if (more && run_of_lines.end && *run_of_lines.end == '\n' &&
        line.begin == run_of_lines.end + 1) {
      run_of_lines.end = line.end;
      continue;
    }
    if (run_of_lines.end) {
      checksum = crc32_z(checksum, (const Bytef *)run_of_lines.begin, span_size(run_of_lines));
      checksum = crc32_z(checksum, (const Bytef *)"\n", 1);
    }
    run_of_lines = more ? line : (Span){0};
  }
  return (uint32_t)checksum;
}

void scan_free(Scan *scan) {
  words_free(&scan->names);
}

bool scan_line(Scan *scan, Span *line) {
  while (!scan->stopped && span_take_line(&scan->rest, line)) {
    scan->stopped =
        scan->deadline && ++scan->lines % LINES_PER_POLL == 0 && deadline_passed(scan->deadline);
    const Span text = span_trim(*line);
    if (text.begin < text.end && *text.begin != scan->format->comment) {
      line->end = text.end;
      return true;
    }
  }
  return false;
}

void scan_declare(Scan *scan, int64_t variable_count) {
  if (variable_count > variable_limit(scan)) {
    scan->too_many_variables = true;
  } else if (variable_count > scan->variable_count) {
    scan->variable_count = (int32_t)variable_count;
  }
}

double scan_numbered(Scan *scan, int64_t number) {
  if (scan->values) {
    return scan->values[number - 1];
  }
  scan_declare(scan, number);
  return 0;
}

double scan_named(Scan *scan, Span name) {
  return scan_numbered(scan, words_add(&scan->names, name) + 1);
}

void scan_constraint(Scan *scan, const char *at, int64_t literal_count, bool holds) {
  scan->constraint_count++;
  scan->literal_count += literal_count;
  scan_bound(scan, at, holds);
}

void scan_bound(Scan *scan, const char *at, bool holds) {
  if (!holds && !scan->broken) {
    scan->broken = at;
  }
}

bool relation_holds(double left, char relation, double right) {
  const double tolerance = 1e-3;
  return (relation == '<' || left >= right - tolerance) &&
         (relation == '>' || left <= right + tolerance);
}
