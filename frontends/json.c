#include "frontends/json.h"

#include "base/memory.h"
#include "base/output.h"

#include <string.h>

json_t *first_json_object(const Source *source, Span *text, Error *error) {
  *text = (Span){0};
  for (Span rest = source_span(source), line; !source->binary && span_take_line(&rest, &line);) {
    Span opening = {line.begin, rest.end};
    if (span_starts_with(span_trim(line), "{") && span_take_text(&opening, "{") &&
        span_take_text(&opening, "\"")) {
      json_error_t fault;
      json_t *object = json_loadb(line.begin, (size_t)(rest.end - line.begin),
                                  JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
      *text = (Span){line.begin, line.begin + MAX(fault.position, 1)};
      if (!object) {
        // The place says as much as jansson's excerpt, which may hold any bytes.
        const char *excerpt = strstr(fault.text, " near '");
        source_error(source, text->end - 1, error, ERROR_INPUT, "malformed JSON: %.*s",
                     (int)(excerpt ? (size_t)(excerpt - fault.text) : strlen(fault.text)),
                     fault.text);
      }
      return object;
    }
  }
  return NULL;
}

static void skip_lines(const Source *source, Span text, Notes *notes) {
  for (Span line; span_take_line(&text, &line);) {
    if (span_size(span_trim(line)) > 0) {
      notes_skip(notes, source, line, "text beside the JSON");
    }
  }
}

bool read_json_with(const Source *source, const char *key, json_t **object, Notes *notes,
                    Error *error) {
  Span text;
  *object = first_json_object(source, &text, error);
  if (!*object) {
    return !text.begin;
  }
  const Span after = {text.end, source_span(source).end};
  if (json_object_get(*object, key) || json_object_get(*object, "status")) {
    skip_lines(source, (Span){source->bytes, text.begin}, notes);
    skip_lines(source, after, notes);
    return true;
  }
  json_decref(*object);
  *object = NULL;
  return span_size(span_trim(after)) > 0 ||
         FAIL_AT(source, text.begin, error, "this JSON object has no \"%s\"", key);
}

Source member_as_source(const json_t *object, const char *key) {
  Capture text;
  capture_open(&text);
  json_dumpf(json_object_get(object, key), text.stream, JSON_COMPACT | JSON_ENCODE_ANY);
  capture_close(&text);
  return (Source){.name = key, .bytes = text.text, .size = text.size};
}
