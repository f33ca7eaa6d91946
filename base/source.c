#include "base/source.h"

#include "base/compression.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A static glibc converts only UCS-2, which is UTF-16 without the characters past U+FFFF.
#ifndef WIDE_ENCODING
#define WIDE_ENCODING "UTF-16"
#endif

// Recognised by a byte order mark, or by starting with a plain character and its zero byte. What
// does not convert is left as it came.
static void convert_utf16(Source *source) {
  const uint8_t *in = (const uint8_t *)source->bytes;
  if (source->size < 2 || source->size % 2 != 0) {
    return;
  }
  const bool little = (in[0] == 0xff && in[1] == 0xfe) || (in[0] != 0 && in[1] == 0);
  const bool big = (in[0] == 0xfe && in[1] == 0xff) || (in[0] == 0 && in[1] != 0);
  if (!little && !big) {
    return;
  }
  size_t unread = source->size, room = source->size / 2 * 3;
  char *const text = NEW(char, room + 1), *from = source->bytes, *to = text;
  iconv_t converter = iconv_open("UTF-8", little ? WIDE_ENCODING "LE" : WIDE_ENCODING "BE");
  if ((intptr_t)converter != -1) {
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
  }
  if (unread > 0) {
    memory_free(text);
    return;
  }
  memory_free(source->bytes);
  source->bytes = text;
  source->size = (size_t)(to - text);
}

static void clean_characters(Source *source) {
  const char *in = source->bytes, *const end = in + source->size;
  if (span_starts_with(source_span(source), "\xef\xbb\xbf")) {
    in += 3;
  } else if (!strchr(in, '\r') && !strchr(in, '\xa0')) {
    return;
  }
  char *out = source->bytes;
  while (in < end) {
    if (in[0] == '\r') {
      *out++ = '\n';
      in += in[1] == '\n' ? 2 : 1;
    } else if (in[0] == '\xc2' && in[1] == '\xa0') {
      *out++ = ' ';
      in += 2;
    } else {
      *out++ = *in++;
    }
  }
  source->size = (size_t)(out - source->bytes);
}

static bool is_fence(Span line) {
  line = span_trim(line);
  return span_starts_with(line, "```") || span_starts_with(line, "~~~");
}

// Where a fence is left open it is unclear which side is the inside, so both are kept.
static void keep_fenced(Source *source) {
  const Span all = source_span(source);
  if (!span_find(all, "```") && !span_find(all, "~~~")) {
    return;
  }
  size_t fences = 0;
  Span rest = all, line;
  while (span_take_line(&rest, &line)) {
    fences += is_fence(line);
  }
  source->has_open_fence = fences % 2 != 0;
  const bool keep_outside = fences == 0 || source->has_open_fence;
  bool inside = false;
  char *out = source->bytes;
  for (rest = all; span_take_line(&rest, &line);) {
    if (is_fence(line)) {
      inside = !inside;
    } else if (inside || keep_outside) {
      memmove(out, line.begin, span_size(line));
      out += span_size(line);
    } else {
      source->unfenced_lines += span_size(span_trim(line)) > 0;
    }
    if (line.end < all.end) {
      *out++ = '\n';
    }
  }
  source->size = (size_t)(out - source->bytes);
}

void source_clean(Source *source) {
  convert_utf16(source);
  source->binary = memchr(source->bytes, 0, source->size) != NULL ||
                   span_starts_with(source_span(source), "\x89PNG");
  if (!source->binary) {
    clean_characters(source);
    keep_fenced(source);
  }
  source->bytes[source->size] = '\0';
}

static Source copy_of(const char *name, const char *bytes, size_t size) {
  Source source = {.name = name, .bytes = NEW(char, size + 1), .size = size};
  if (size > 0) {
    memcpy(source.bytes, bytes, size);
  }
  return source;
}

Source source_from_bytes(const char *name, const char *bytes, size_t size) {
  Source source = copy_of(name, bytes, size);
  source_clean(&source);
  return source;
}

bool source_take_file(Source *source, const char *name, const char *bytes, size_t size,
                      Error *error) {
  if (!source_size_is_allowed(name, size, error)) {
    return false;
  }
  *source = copy_of(name, bytes, size);
  const bool unpacked = compression_unpack(source, error);
  (unpacked ? source_clean : source_free)(source);
  return unpacked;
}

bool source_size_is_allowed(const char *name, size_t size, Error *error) {
  return size <= SOURCE_MAX_BYTES || FAIL(error, ERROR_INPUT, "%s: larger than the limit of %zu MB",
                                          name, SOURCE_MAX_BYTES >> 20);
}

typedef struct {
  Work work;
  Source *source;
  int file;
} FileReading;

static bool read_all(Work *work, Error *error) {
  Source *const source = CONTAINER_OF(work, FileReading, work)->source;
  const int file = CONTAINER_OF(work, FileReading, work)->file;
  struct stat status;
  const bool sized = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
  const size_t expected = sized ? (size_t)status.st_size : 1 << 16;
  size_t capacity = 0;
  while (source_size_is_allowed(source->name, MAX(expected, source->size), error)) {
    // One byte more for the NUL, and one to see the end of the file without growing.
    RESERVE(char, source->bytes, capacity, MAX(expected, source->size) + 2);
    const size_t room = MIN(capacity - 1, SOURCE_MAX_BYTES + 1) - source->size;
    const ssize_t got = read(file, source->bytes + source->size, room);
    if (got <= 0) {
      source->bytes[source->size] = '\0';
      return got == 0 || FAIL(error, ERROR_INPUT, "%s: %s", source->name, strerror(errno));
    }
    source->size += (size_t)got;
  }
  return false;
}

bool source_read_bytes(Source *source, const char *path, Error *error) {
  const bool standard = strcmp(path, "-") == 0;
  *source = (Source){.name = standard ? "<stdin>" : path};
  const int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return FAIL(error, ERROR_INPUT, "%s: %s", path, strerror(errno));
  }
  FileReading reading = {{read_all}, source, file};
  const bool whole = memory_guard(&reading.work, error);
  if (!standard) {
    close(file);
  }
  if (!whole || !compression_unpack(source, error)) {
    source_free(source);
    return false;
  }
  return true;
}

bool source_read(Source *source, const char *path, Error *error) {
  const bool read = source_read_bytes(source, path, error);
  if (read) {
    source_clean(source);
  }
  return read;
}

void source_free(Source *source) {
  memory_free(source->bytes);
  source->bytes = NULL;
  source->size = 0;
}

Span source_span(const Source *source) {
  return (Span){source->bytes, source->bytes + source->size};
}

void source_error(const Source *source, const char *at, Error *error, ErrorKind kind,
                  const char *format, ...) {
  size_t line = 1, column = 1;
  for (const char *byte = source->bytes; byte < at; byte++) {
    line += *byte == '\n';
    column = *byte == '\n' ? 1 : column + !byte_continues_character(*byte);
  }
  char cause[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  error_set(error, kind, "%s:%zu:%zu: %s", source->name, line, column, cause);
}
