// An input held in memory, and the tools to walk its text and to point at a fault in it.
#pragma once

#include "core/error.h"

#include <stddef.h>
#include <stdint.h>

#define SOURCE_MAX_BYTES ((size_t)1 << 30)

typedef struct {
  const char *name; // for messages; not owned
  char *bytes;      // followed by a NUL
  size_t size;
  bool binary; // not text, and left as it came
} Source;

// Reads a file, or standard input for "-", and cleans it as source_from_bytes() does.
bool source_read(Source *source, const char *path, Error *error);

// Copies the bytes. Text becomes UTF-8 with LF line ends: UTF-16 is converted, a byte order mark
// dropped, and a no-break space made a space. If there is a Markdown code fence, it and all outside
// it are blanked. Every line keeps its number.
Source source_from_bytes(const char *name, const char *bytes, size_t size);
void source_free(Source *source);

// Sets "NAME:LINE:COLUMN: cause" for the place `at`, which points into the source.
void source_error(const Source *source, const char *at, Error *error, ErrorKind kind,
                  const char *format, ...) PRINTF_LIKE(5, 6);

// Reports malformed input and is false.
#define FAIL_AT(source, at, error, ...)                                                            \
  (source_error(source, at, error, ERROR_INPUT, __VA_ARGS__), false)

// A piece of text, not owned. The span_take functions consume it from the front.
typedef struct {
  const char *begin, *end;
} Span;

Span source_span(const Source *source);
Span span_of(const char *text);
Span span_trim(Span span);
bool span_equals(Span span, const char *text);
bool span_starts_with(Span span, const char *text);

// Where `text` first stands in the span, or NULL.
const char *span_find(Span span, const char *text);

// The next line, without its newline; false at the end.
bool span_take_line(Span *rest, Span *line);

// These skip white space, then take what they name. If it is not there they take no more.
bool span_take_word(Span *rest, Span *word);
bool span_take_text(Span *rest, const char *text);   // in either case
bool span_take_integer(Span *rest, int64_t *value); // signed, of at most 18 digits

static inline size_t span_size(Span span) {
  return (size_t)(span.end - span.begin);
}

// The start of a span in quotes, safe to print: control characters and bad bytes are escaped.
typedef struct {
  char text[168];
} Quoted;
Quoted span_quote(Span span);
