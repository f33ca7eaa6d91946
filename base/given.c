#include "base/given.h"

#include "base/span.h"

#include <stdlib.h>
#include <string.h>

static bool check_number(const Option *option, const char *value, Error *error) {
  const bool whole = option->kind == OPTION_INTEGER;
  char *end = NULL;
  const double number = strtod(value, &end);
  const bool well_formed = end != value && *end == '\0' &&
                           value[strspn(value, whole ? "+-0123456789" : "+-0123456789.eE")] == '\0';
  if (well_formed && number >= option->least && number <= option->most) {
    return true;
  }
  return FAIL(error, ERROR_INPUT, "--%s takes a %s from %.16g to %.16g, not %s", option->name,
              whole ? "whole number" : "number", option->least, option->most,
              span_quote(span_of(value)).text);
}

bool option_check(const Option *option, const char *value, Error *error) {
  if (option->kind != OPTION_FLAG && (!value || !*value)) {
    return FAIL(error, ERROR_INPUT, "--%s needs a value: %s", option->name, option->value_name);
  }
  if (option->kind == OPTION_FLAG && value) {
    return FAIL(error, ERROR_INPUT, "--%s takes no value", option->name);
  }
  return (option->kind != OPTION_INTEGER && option->kind != OPTION_NUMBER) ||
         check_number(option, value, error);
}

const GivenOption *given_find(const GivenOptions *given, const Option *option) {
  for (size_t i = given->count; i > 0; i--) {
    if (given->at[i - 1].option == option) {
      return &given->at[i - 1];
    }
  }
  return NULL;
}

const char *given_text(const GivenOptions *given, const Option *option) {
  const GivenOption *found = given_find(given, option);
  return found ? found->value : option->fallback;
}

int64_t given_integer(const GivenOptions *given, const Option *option) {
  const char *text = given_text(given, option);
  return text ? strtoll(text, NULL, 10) : 0;
}

double given_number(const GivenOptions *given, const Option *option) {
  const char *text = given_text(given, option);
  return text ? strtod(text, NULL) : 0;
}
