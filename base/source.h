// An input held in memory, and how to point at a fault in it.
#pragma once

#include "base/error.h"
#include "base/span.h"

#define SOURCE_MAX_BYTES ((size_t)1 << 30)

typedef struct {
  const char *name; // for messages; not owned
  char *bytes;      // followed by a NUL
  size_t size;
  bool binary;           // not text, and left as it came
  bool has_open_fence;   // a code fence was left open, and only its own line is gone
  size_t unfenced_lines; // those with text that were blanked, for standing outside a code fence
} Source;

// Reads a file, or standard input for "-", and unpacks it if it is compressed.
bool source_read_bytes(Source *source, const char *path, Error *error);

// Text becomes UTF-8 with LF line ends: UTF-16 is converted, a byte order mark dropped, and a
// no-break space made a space. If there is a Markdown code fence, it and all outside it are
// blanked. Every line keeps its number.
void source_clean(Source *source);

// Both of the above.
bool source_read(Source *source, const char *path, Error *error);

// A cleaned copy of the bytes.
Source source_from_bytes(const char *name, const char *bytes, size_t size);

// As source_read(), for a file whose bytes the caller has.
bool source_take_file(Source *source, const char *name, const char *bytes, size_t size,
                      Error *error);

bool source_size_is_allowed(const char *name, size_t size, Error *error);
void source_free(Source *source);
Span source_span(const Source *source);

// Sets "NAME:LINE:COLUMN: cause" for the place `at`, which points into the source.
void source_error(const Source *source, const char *at, Error *error, ErrorKind kind,
                  const char *format, ...) PRINTF_LIKE(5, 6);

// Reports malformed input and is false.
#define FAIL_AT(source, at, error, ...)                                                            \
  (source_error(source, at, error, ERROR_INPUT, __VA_ARGS__), false)
