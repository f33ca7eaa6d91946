#include "frontends/answer.h"

#include "frontends/json.h"

// A summary may stand above it.
static bool says_null(const Source *source) {
  Span rest = span_trim(source_span(source)), last = rest;
  while (span_take_line(&rest, &last)) {
  }
  return (span_take_text(&last, "null") || span_take_text(&last, "s UNSATISFIABLE")) &&
         span_size(last) == 0;
}

static bool read_result(AnswerFile *file, const Puzzle *puzzle, const json_t *result,
                        Error *error) {
  const char *key = puzzle->frontend->answer_key;
  const json_t *member = json_object_get(result, key);
  if (json_is_array(member)) {
    Source list = member_as_source(result, key);
    const bool read =
        puzzle->frontend->read_answer(puzzle, &list, &file->answer, &file->notes, error);
    source_free(&list);
    return read;
  }
  if (member && !json_is_null(member)) {
    return FAIL(error, ERROR_INPUT, "\"%s\" is not a list", key);
  }
  const char *stated = json_string_value(json_object_get(result, "status"));
  const Span status = span_of(stated ? stated : "infeasible");
  file->kind = span_equals(status, "refuted") ? ANSWER_NONE_WITHIN_BOUND : ANSWER_NONE_EXISTS;
  return span_equals(status, "refuted") || span_equals(status, "infeasible") ||
         FAIL(error, ERROR_INPUT, "this result holds no \"%s\", and its status is %s", key,
              span_quote(status).text);
}

bool answer_file_read(AnswerFile *file, const Puzzle *puzzle, const Source *source, Error *error) {
  *file = (AnswerFile){.kind = ANSWER_GIVEN};
  json_t *result;
  if (!read_json_with(source, puzzle->frontend->answer_key, &result, &file->notes, error)) {
    return false;
  }
  if (result) {
    const bool read = read_result(file, puzzle, result, error);
    if (!read && error->kind == ERROR_INPUT) {
      error_prefix(error, "%s", source->name);
    }
    json_decref(result);
    return read;
  }
  if (says_null(source)) {
    file->kind = ANSWER_NONE_EXISTS;
    return true;
  }
  return puzzle->frontend->read_answer(puzzle, source, &file->answer, &file->notes, error);
}

bool answer_file_check(const AnswerFile *file, const Puzzle *puzzle, const char *name,
                       Error *error) {
  if (file->kind != ANSWER_GIVEN) {
    return FAIL(error, ERROR_INVALID, "%s holds no answer", name);
  }
  return puzzle->frontend->check(puzzle, &file->answer, error) ||
         FAIL(error, ERROR_INVALID, "%s breaks the rules: %.1800s", name, error->message);
}
