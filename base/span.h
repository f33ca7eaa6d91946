// Pieces of text, and the steps that parsers take through them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A piece of text, not owned. The span_take functions consume it from the front.
typedef struct {
  const char *begin, *end;
} Span;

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
bool span_take_text(Span *rest, const char *text);  // in either case
bool span_take_integer(Span *rest, int64_t *value); // signed, of at most 18 digits

static inline size_t span_size(Span span) {
  return (size_t)(span.end - span.begin);
}

// The start of a span in quotes, safe to print: control characters and bad bytes are escaped.
typedef struct {
  char text[168];
} Quoted;
Quoted span_quote(Span span);

static inline bool byte_continues_character(char byte) {
  return (byte & 0xc0) == 0x80;
}

bool is_one_of(char symbol, const char *symbols);

#define PLURAL(count) ((count) == 1 ? "" : "s")

// The length of the well-formed UTF-8 character that the span starts with, or 0.
size_t span_character_size(Span span);
