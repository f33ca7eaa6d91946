#include "base/span.h"

#include <stdio.h>
#include <string.h>

static bool is_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void skip_space(Span *span) {
  while (span->begin < span->end && is_space(*span->begin)) {
    span->begin++;
  }
}

Span span_of(const char *text) {
  return (Span){text, text + strlen(text)};
}

Span span_trim(Span span) {
  skip_space(&span);
  while (span.end > span.begin && is_space(span.end[-1])) {
    span.end--;
  }
  return span;
}

bool span_starts_with(Span span, const char *text) {
  const size_t size = strlen(text);
  return size == 0 || (span_size(span) >= size && memcmp(span.begin, text, size) == 0);
}

bool span_equals(Span span, const char *text) {
  return span_size(span) == strlen(text) && span_starts_with(span, text);
}

const char *span_find(Span span, const char *text) {
  return span.begin ? memmem(span.begin, span_size(span), text, strlen(text)) : NULL;
}

bool span_take_line(Span *rest, Span *line) {
  if (rest->begin == rest->end) {
    return false;
  }
  const char *newline = memchr(rest->begin, '\n', span_size(*rest));
  *line = (Span){rest->begin, newline ? newline : rest->end};
  rest->begin = newline ? newline + 1 : rest->end;
  return true;
}

bool span_take_word(Span *rest, Span *word) {
  skip_space(rest);
  word->begin = rest->begin;
  while (rest->begin < rest->end && !is_space(*rest->begin)) {
    rest->begin++;
  }
  word->end = rest->begin;
  return word->end > word->begin;
}

// Unlike tolower(), the same in every locale.
static int lower_case(char byte) {
  return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool span_take_text(Span *rest, const char *text) {
  skip_space(rest);
  const size_t size = strlen(text);
  for (size_t i = 0; i < size; i++) {
    if (i == span_size(*rest) || lower_case(rest->begin[i]) != lower_case(text[i])) {
      return false;
    }
  }
  rest->begin += size;
  return true;
}

bool span_take_integer(Span *rest, int64_t *value) {
  enum { MAX_DIGITS = 18 };
  skip_space(rest);
  const bool negative = span_starts_with(*rest, "-");
  const char *const digits = rest->begin + (negative || span_starts_with(*rest, "+"));
  const char *at = digits;
  int64_t magnitude = 0;
  for (; at < rest->end && *at >= '0' && *at <= '9'; at++) {
    if (at - digits == MAX_DIGITS) {
      return false;
    }
    magnitude = 10 * magnitude + (*at - '0');
  }
  if (at == digits) {
    return false;
  }
  *value = negative ? -magnitude : magnitude;
  rest->begin = at;
  return true;
}

size_t span_character_size(Span span) {
  if (span.begin == span.end) {
    return 0;
  }
  const uint8_t *const bytes = (const uint8_t *)span.begin;
  if (bytes[0] < 0x80) {
    return 1;
  }
  const size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size > span_size(span)) {
    return 0;
  }
  uint32_t code = bytes[0] & (0x7fU >> size);
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xc0) != 0x80) {
      return 0;
    }
    code = code << 6 | (bytes[i] & 0x3fU);
  }
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >> 11 == 0x1b;
  return code >= least[size] && code <= 0x10ffff && !surrogate ? size : 0;
}

Quoted span_quote(Span span) {
  enum { MAX_CHARACTERS = 40 };
  Quoted quoted = {"'"};
  size_t used = 1;
  for (int32_t shown = 0; span.begin < span.end && shown < MAX_CHARACTERS; shown++) {
    const size_t size = span_character_size(span);
    const uint8_t first = (uint8_t)*span.begin;
    const bool control = first < ' ' || first == 0x7f ||
                         (size == 2 && first == 0xc2 && (uint8_t)span.begin[1] < 0xa0);
    if (size == 0 || control) {
      used += (size_t)snprintf(quoted.text + used, sizeof quoted.text - used, "\\x%02x", first);
      span.begin++;
    } else {
      memcpy(quoted.text + used, span.begin, size);
      used += size;
      span.begin += size;
    }
  }
  snprintf(quoted.text + used, sizeof quoted.text - used, "%s",
           span.begin < span.end ? "...'" : "'");
  return quoted;
}

bool is_one_of(char symbol, const char *symbols) {
  return symbol != '\0' && strchr(symbols, symbol);
}
