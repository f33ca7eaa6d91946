// Headers, and all of decode. A byte 0x01 ends the model and starts the answer.
#include "driver/emit/decode.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A few digits can state a large empty puzzle, which only costs time.
static bool states_large_puzzle(const Source *model) {
  for (Span rest = source_span(model), line; span_take_line(&rest, &line);) {
    for (const char *at = span_find(line, ": |"); at && at < line.end; at++) {
      if (strspn(at, "0123456789") > 3) {
        return true;
      }
    }
  }
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text = (const char *)data, *mark = memchr(text, 1, size);
  const size_t model_size = mark ? (size_t)(mark - text) : size;
  Source model = source_from_bytes("model", text, model_size);
  Source answer = source_from_bytes("answer", mark ? mark + 1 : "", size - model_size - !!mark);
  Decoded decoded = {0};
  Error error;
  if (!states_large_puzzle(&model) && decode_answer(&model, &answer, &decoded, &error) &&
      result_has_answer(&decoded.result) &&
      !decoded.puzzle->frontend->check(decoded.puzzle, &decoded.result.answer, &error)) {
    abort();
  }
  decoded_free(&decoded);
  source_free(&answer);
  source_free(&model);
  return 0;
}
