#include "base/source.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t put_utf8(char *out, uint32_t code) {
  static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
  const size_t tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out[0] = (char)(lead[tail] | code >> 6 * tail);
  for (size_t i = 1; i <= tail; i++) {
    out[i] = (char)(0x80 | (code >> 6 * (tail - i) & 0x3f));
  }
  return tail + 1;
}

// Recognised by a byte order mark, or by starting with a plain character and its zero byte.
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
  char *text = NEW(char, source->size / 2 * 3 + 1);
  size_t size = 0;
  uint32_t high_surrogate = 0;
  for (size_t i = 0; i < source->size; i += 2) {
    const uint32_t unit = (uint32_t)in[i + little] << 8 | in[i + big];
    if (unit >> 10 == 0x37 && high_surrogate) {
      size -= 3;
      size += put_utf8(text + size, 0x10000 + ((high_surrogate & 0x3ff) << 10 | (unit & 0x3ff)));
    } else {
      size += put_utf8(text + size, unit);
    }
    high_surrogate = unit >> 10 == 0x36 ? unit : 0;
  }
  memory_free(source->bytes);
  source->bytes = text;
  source->size = size;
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
  const bool keep_outside = fences == 0 || fences % 2 != 0;
  bool inside = false;
  char *out = source->bytes;
  for (rest = all; span_take_line(&rest, &line);) {
    if (is_fence(line)) {
      inside = !inside;
    } else if (inside || keep_outside) {
      memmove(out, line.begin, span_size(line));
      out += span_size(line);
    }
    if (line.end < all.end) {
      *out++ = '\n';
    }
  }
  source->size = (size_t)(out - source->bytes);
}

static void clean(Source *source) {
  source->bytes[source->size] = '\0';
  convert_utf16(source);
  source->binary = memchr(source->bytes, 0, source->size) != NULL ||
                   span_starts_with(source_span(source), "\x89PNG");
  if (!source->binary) {
    clean_characters(source);
    keep_fenced(source);
  }
  source->bytes[source->size] = '\0';
}

Source source_from_bytes(const char *name, const char *bytes, size_t size) {
  Source source = {.name = name, .bytes = NEW(char, size + 1), .size = size};
  if (size > 0) {
    memcpy(source.bytes, bytes, size);
  }
  clean(&source);
  return source;
}

static bool too_large(const Source *source, Error *error) {
  return FAIL(error, ERROR_INPUT, "%s: larger than the limit of %zu MB", source->name,
              SOURCE_MAX_BYTES >> 20);
}

static bool read_all(Source *source, int file, Error *error) {
  struct stat status;
  const bool sized = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
  const size_t expected = sized ? (size_t)status.st_size : 1 << 16;
  if (expected > SOURCE_MAX_BYTES) {
    return too_large(source, error);
  }
  size_t capacity = 0;
  while (source->size <= SOURCE_MAX_BYTES) {
    // One byte more for the NUL, and one to see the end of the file without growing.
    RESERVE(char, source->bytes, capacity, MAX(expected, source->size) + 2);
    const size_t room = MIN(capacity - 1, SOURCE_MAX_BYTES + 1) - source->size;
    const ssize_t got = read(file, source->bytes + source->size, room);
    if (got <= 0) {
      return got == 0 || FAIL(error, ERROR_INPUT, "%s: %s", source->name, strerror(errno));
    }
    source->size += (size_t)got;
  }
  return too_large(source, error);
}

bool source_read(Source *source, const char *path, Error *error) {
  const bool standard = strcmp(path, "-") == 0;
  *source = (Source){.name = standard ? "<stdin>" : path};
  const int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return FAIL(error, ERROR_INPUT, "%s: %s", path, strerror(errno));
  }
  const bool whole = read_all(source, file, error);
  if (!standard) {
    close(file);
  }
  if (whole) {
    clean(source);
  } else {
    source_free(source);
  }
  return whole;
}

void source_free(Source *source) {
  memory_free(source->bytes);
  source->bytes = NULL;
  source->size = 0;
}

Span source_span(const Source *source) {
  return (Span){source->bytes, source->bytes + source->size};
}

Span source_json_array(const Source *source, const char *key) {
  const Span all = source_span(source);
  char quoted[64];
  snprintf(quoted, sizeof quoted, "\"%s\":", key);
  const char *found = span_starts_with(span_trim(all), "{") ? span_find(all, quoted) : NULL;
  Span value = found ? span_trim((Span){found + strlen(quoted), all.end}) : all;
  if (!found || !span_starts_with(value, "[")) {
    return all;
  }
  size_t depth = 0;
  for (const char *at = value.begin; at < value.end; at++) {
    depth += *at == '[';
    if (*at == ']' && --depth == 0) {
      value.end = at + 1;
    }
  }
  return value;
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
