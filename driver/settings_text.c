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

bool settings_set_question(Settings *settings, bool at_least, const char *text, Error *error) {
  const char *beyond_optimum = at_least ? "opt+1" : "opt-1";
  settings->at_least = at_least;
  settings->question = strcmp(text, "opt") == 0            ? ASK_OPT
                       : strcmp(text, beyond_optimum) == 0 ? ASK_OPT_MINUS_ONE
                                                           : ASK_NUMBER;
  return settings->question != ASK_NUMBER || decimal_parse(span_of(text), &settings->number) ||
         FAIL(error, ERROR_INPUT, "--at-%s takes opt, %s or a number, not %s",
              at_least ? "least" : "most", beyond_optimum, span_quote(span_of(text)).text);
}

bool settings_set_solutions(Settings *settings, const char *text, Error *error) {
  Span rest = span_of(text);
  settings->solutions = INT64_MAX;
  return span_equals(rest, "all") ||
         (span_take_integer(&rest, &settings->solutions) && span_size(rest) == 0 &&
          settings->solutions > 0) ||
         FAIL(error, ERROR_INPUT, "--solutions takes all or a whole number from 1, not %s",
              span_quote(span_of(text)).text);
}
