// Only the words of the markers count, so any text may stand around them.
#include "frontends/centaur/block.h"

#include "base/memory.h"

#include <nettle/base64.h>
#include <string.h>

#define DASHES "------------------------"
#define END_TRIM " -" DASHES

// The service's lines are 60 characters long.
enum { BYTES_PER_LINE = 45 };

static const char PNG_IN_BASE64[] = "iVBORw0KGgo";

// Where the base64 starts when no marker stands before it, or NULL.
static const char *bare_start(const Source *source) {
  return span_find(source_span(source), PNG_IN_BASE64);
}

bool block_recognise(const Source *source) {
  return !source->binary && (span_find(source_span(source), BLOCK_BEGIN) || bare_start(source));
}

static bool is_trim(char symbol) {
  return symbol == ' ' || symbol == '-';
}

size_t block_size(Span bytes) {
  const char *marker = span_find(bytes, BLOCK_END);
  if (!marker) {
    return 0;
  }
  // The line is whole at its last dash, since a newline may never follow.
  const char *end = marker + strlen(BLOCK_END);
  for (size_t left = strlen(END_TRIM); left > 0; left--, end++) {
    if (end == bytes.end) {
      return 0;
    }
    if (!is_trim(*end)) {
      break;
    }
  }
  return (size_t)(end - bytes.begin);
}

static const char *start_of_line(const char *begin, const char *at) {
  while (at > begin && at[-1] != '\n') {
    at--;
  }
  return at;
}

static bool find_payload(const Source *source, Span *payload, Error *error) {
  *payload = source_span(source);
  const char *begin = span_find(*payload, BLOCK_BEGIN);
  payload->begin = begin ? begin + strlen(BLOCK_BEGIN) : bare_start(source);
  const char *end = span_find(*payload, BLOCK_END);
  if (begin && !end) {
    return FAIL_AT(source, start_of_line(source->bytes, begin), error,
                   "this block is cut short: no " BLOCK_END " line follows");
  }
  payload->end = end ? end : payload->end;
  while (payload->begin < payload->end && is_trim(*payload->begin)) {
    payload->begin++;
  }
  while (payload->begin < payload->end && is_trim(payload->end[-1])) {
    payload->end--;
  }
  return true;
}

static bool decode(const Source *source, Span payload, Source *picture, Error *error) {
  struct base64_decode_ctx decoder;
  base64_decode_init(&decoder);
  for (const char *at = payload.begin; at < payload.end; at++) {
    const int size = base64_decode_single(&decoder, (uint8_t *)picture->bytes + picture->size, *at);
    if (size < 0) {
      Span rest = {at, payload.end}, line;
      span_take_line(&rest, &line);
      return FAIL_AT(source, at, error, "expected base64, not %s", span_quote(line).text);
    }
    picture->size += (size_t)size;
  }
  return true;
}

bool block_decode(const Source *source, Source *picture, Error *error) {
  Span payload;
  if (!find_payload(source, &payload, error)) {
    return false;
  }
  *picture = (Source){.name = source->name, .binary = true};
  picture->bytes = NEW(char, BASE64_DECODE_LENGTH(span_size(payload)) + 1);
  if (!decode(source, payload, picture, error)) {
    source_free(picture);
    return false;
  }
  return true;
}

void block_write(Span picture, FILE *out) {
  fputs(DASHES " " BLOCK_BEGIN " " DASHES "\n", out);
  while (picture.begin < picture.end) {
    const size_t size = MIN(span_size(picture), (size_t)BYTES_PER_LINE);
    char line[BASE64_ENCODE_RAW_LENGTH(BYTES_PER_LINE)];
    base64_encode_raw(line, size, (const uint8_t *)picture.begin);
    fprintf(out, "%.*s\n", (int)BASE64_ENCODE_RAW_LENGTH(size), line);
    picture.begin += size;
  }
  fputs(DASHES "- " BLOCK_END END_TRIM "\n", out);
}
