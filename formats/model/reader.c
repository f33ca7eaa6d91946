#include "formats/model/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <zlib.h>

enum { LINES_PER_POLL = 4096 };

void reader_run(ModelReader *reader, RowSink *sink) {
  reader->sink = sink;
  reader->rest = source_span(reader->source);
  reader->declared_rows = -1;
  reader->format->read(reader);
  reader->sink = NULL;
  vec_free(&reader->row.literals);
  memory_free(reader->row.coefficients);
  reader->row = (FileRow){0};
}

void reader_free(ModelReader *reader) {
  words_free(&reader->names);
}

int32_t reader_find(const ModelReader *reader, Span label) {
  if (reader->names.count > 0) {
    return words_find(&reader->names, label);
  }
  const int64_t number = label_number(label);
  return number <= reader->variable_count ? (int32_t)number - 1 : NO_WORD;
}

Quoted reader_label(const ModelReader *reader, int32_t variable) {
  if (reader->names.count > 0) {
    return span_quote(reader->names.words[variable]);
  }
  Quoted label;
  snprintf(label.text, sizeof label.text, "%s%d", reader->format->label_prefix, variable + 1);
  return label;
}

uint32_t reader_checksum(const Format *format, const Source *source) {
  ModelReader reader = {.format = format, .rest = source_span(source)};
  uLong checksum = 0;
  // Lines that follow each other in the file are summed as one run, which is far faster.
  Span run_of_lines = {0}, line;
  for (bool more = true; more;) {
    more = reader_line(&reader, &line);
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

bool reader_line(ModelReader *reader, Span *line) {
  while (!reader->stopped && span_take_line(&reader->rest, line)) {
    reader->stopped = reader->deadline && ++reader->lines % LINES_PER_POLL == 0 &&
                      deadline_passed(reader->deadline);
    const Span text = span_trim(*line);
    const char *const mark = reader->comments_start_in_margin ? line->begin : text.begin;
    if (text.begin < text.end && *mark != reader->format->comment) {
      line->end = text.end;
      return true;
    }
  }
  return false;
}

void reader_fault(ModelReader *reader, const char *at, const char *format, ...) {
  if (reader->fault.kind == ERROR_NONE && !reader->stopped) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    source_error(reader->source, at, &reader->fault, ERROR_INPUT, "%s", text);
  }
  reader->stopped |= reader->stops_at_fault;
}

void reader_expected(ModelReader *reader, const char *at, const char *what) {
  if (reader->fault.kind == ERROR_NONE) {
    Span rest = {at, source_span(reader->source).end}, line = rest;
    const bool has_line = span_take_line(&rest, &line);
    line = span_trim(line);
    reader_fault(reader, at, "expected %s, not %s", what,
                 span_size(line) > 0 ? span_quote(line).text
                 : has_line          ? "the end of the line"
                                     : "the end of the file");
  }
}

// A file can use no more variables than it has bytes, but it may leave some numbers unused.
bool reader_count_variables(ModelReader *reader, const char *at, int64_t count) {
  const int64_t limit = (int64_t)reader->source->size + (1 << 22);
  if (count > limit) {
    reader->fault.kind = ERROR_NONE;
    reader_fault(reader, at, "a variable's number is above %lld, the limit for its size",
                 (long long)limit);
    reader->too_many_variables = reader->stopped = true;
  } else if (count > reader->variable_count) {
    reader->variable_count = (int32_t)count;
  }
  return count <= limit;
}

int32_t reader_variable(ModelReader *reader, Span name) {
  const int32_t variable = words_add(&reader->names, name);
  reader->variable_count = reader->names.count;
  return variable;
}

void reader_start_row(ModelReader *reader, RowKind kind, const char *at) {
  FileRow *const row = &reader->row;
  row->kind = kind;
  row->at = at;
  row->name = (Span){at, at};
  row->literals.count = 0;
  row->constant = (Decimal){0};
  row->lower = NO_LOWER_LIMIT;
  row->upper = NO_UPPER_LIMIT;
}

void reader_limit_row(ModelReader *reader, char relation, Decimal limit) {
  reader->row.lower = relation == '<' ? reader->row.lower : limit;
  reader->row.upper = relation == '>' ? reader->row.upper : limit;
}

void reader_end_row(ModelReader *reader) {
  if (!reader->stopped) {
    reader->sink->row(reader->sink, &reader->row);
  }
}

void reader_add(ModelReader *reader, const char *at, Decimal *sum, Decimal term) {
  if (!decimal_add(sum, term)) {
    reader_fault(reader, at, "the constants here add up to a number of more than 18 digits");
  }
}

void reader_declare(ModelReader *reader, Declaration declaration) {
  reader->sink->declare(reader->sink, &declaration);
}

void reader_bound(ModelReader *reader, const char *at, int32_t variable, char relation,
                  Decimal limit) {
  if (relation != '<') {
    reader_declare(reader, (Declaration){at, variable, DOMAIN_LOWER, limit});
  }
  if (relation != '>') {
    reader_declare(reader, (Declaration){at, variable, DOMAIN_UPPER, limit});
  }
}
