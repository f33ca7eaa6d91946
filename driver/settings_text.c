#include "driver/settings_text.h"

#include "base/span.h"

#include <string.h>

bool settings_set_assist(Settings *settings, const char *text, Error *error) {
  const Choices levels = choices_of(assist_name_at);
  size_t index;
  if (!choices_find(&levels, "level of assistance", text, &index, error)) {
    return false;
  }
  settings->assist = (Assist)(ASSIST_NONE + index);
  return true;
}

bool settings_set_question(Settings *settings, const char *text, Error *error) {
  const int64_t most = 1000000000;
  Span rest = span_of(text);
  int64_t bound;
  if (strcmp(text, "opt") == 0) {
    settings->question = ASK_OPT;
  } else if (strcmp(text, "opt-1") == 0) {
    settings->question = ASK_OPT_MINUS_ONE;
  } else if (span_take_integer(&rest, &bound) && span_size(rest) == 0 && bound >= -1 &&
             bound <= most) {
    settings->question = ASK_AT_MOST;
    settings->at_most = bound;
  } else {
    return FAIL(error, ERROR_INPUT,
                "--at-most takes opt, opt-1 or a whole number from -1 to %d, not %s", (int32_t)most,
                span_quote(span_of(text)).text);
  }
  return true;
}
