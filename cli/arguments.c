// Parses a command line by its command's option table.
#include "cli/command.h"

#include "base/choice.h"
#include "base/memory.h"
#include "base/span.h"
#include "cli/options.h"

#include <string.h>

const Option *command_option_at(const Command *command, size_t index) {
  for (const Option *const *const *group = command->option_groups; group && *group; group++) {
    for (const Option *const *option = *group; *option; option++) {
      if (index-- == 0) {
        return *option;
      }
    }
    for (size_t i = 0; *group == puzzle_options && frontend_option_at(i); i++) {
      if (index-- == 0) {
        return frontend_option_at(i);
      }
    }
  }
  return NULL;
}

// `word` has its dashes, and no value.
static const Option *find_option(const Command *command, Span word) {
  const Option *option;
  for (size_t i = 0; (option = command_option_at(command, i)); i++) {
    const bool is_long = span_starts_with(word, "--");
    if (is_long ? span_equals((Span){word.begin + 2, word.end}, option->name)
                : word.begin[1] == option->letter && span_size(word) == 2) {
      break;
    }
  }
  return option;
}

static bool refuse_option(const Command *command, Span word, Error *error) {
  for (size_t i = 0; command_at(i); i++) {
    if (find_option(command_at(i), word)) {
      return FAIL(error, ERROR_INPUT, "%.*s does not apply to %s; see gridc %s --help",
                  (int)span_size(word), word.begin, command->name, command->name);
    }
  }
  Choices names = {.names = {"help"}, .count = 1};
  for (size_t i = 0; command_option_at(command, i); i++) {
    choices_add(&names, command_option_at(command, i)->name);
  }
  char *typed = CLONE(char, word.begin, span_size(word) + 1);
  typed[span_size(word)] = '\0';
  const char *nearest = choices_nearest(&names, typed + strspn(typed, "-"));
  memory_free(typed);
  if (nearest) {
    return FAIL(error, ERROR_INPUT, "unknown option %s; did you mean --%s?", span_quote(word).text,
                nearest);
  }
  return FAIL(error, ERROR_INPUT, "unknown option %s; see gridc %s --help", span_quote(word).text,
              command->name);
}

static bool add_option(Arguments *arguments, const Option *option, const char *value,
                       Error *error) {
  if (!option_check(option, value, error)) {
    return false;
  }
  arguments->given.at[arguments->given.count++] = (GivenOption){option, .value = value};
  return true;
}

// Takes the option at **words and, if it needs one, the next word as its value.
static bool take_option(Arguments *arguments, char *const **words, Error *error) {
  const char *word = **words;
  const Option *by_letter =
      word[1] == '-' ? NULL : find_option(arguments->command, (Span){word, word + 2});
  if (by_letter && by_letter->kind != OPTION_FLAG && word[2] != '\0') {
    return add_option(arguments, by_letter, word + 2 + (word[2] == '='), error); // -j2
  }
  const Span name = {word, word + strcspn(word, "=")};
  const Option *option = find_option(arguments->command, name);
  if (!option) {
    return refuse_option(arguments->command, name, error);
  }
  const char *value = *name.end == '=' ? name.end + 1 : NULL;
  const char *next = (*words)[1];
  if (!value && option->kind != OPTION_FLAG && next && strncmp(next, "--", 2) != 0) {
    value = *++*words;
  }
  return add_option(arguments, option, value, error);
}

static bool check_operands(const Arguments *arguments, Error *error) {
  const Command *command = arguments->command;
  if (arguments->operand_count > command->most_operands) {
    return FAIL(error, ERROR_INPUT, "unexpected %s; usage: gridc %s %s",
                span_quote(span_of(arguments->operands[command->most_operands])).text,
                command->name, *command->operands ? command->operands : "[OPTION...]");
  }
  return arguments->operand_count >= command->least_operands ||
         FAIL(error, ERROR_INPUT, "too few arguments; usage: gridc %s %s", command->name,
              command->operands);
}

static void warn_of_overriding(const Arguments *arguments) {
  for (size_t i = 0; i < arguments->given.count && !arguments_has(arguments, &option_quiet); i++) {
    const GivenOption *given = &arguments->given.at[i],
                      *last = given_find(&arguments->given, given->option);
    if (given->value && !given->option->repeats && strcmp(given->value, last->value) != 0) {
      fprintf(stderr, "gridc: warning: --%s is given more than once; %s counts, and %s does not\n",
              given->option->name, span_quote(span_of(last->value)).text,
              span_quote(span_of(given->value)).text);
    }
  }
}

bool arguments_parse(Arguments *arguments, const Command *command, char *const *words,
                     Error *error) {
  size_t count = 0;
  while (words[count]) {
    count++;
  }
  arguments->command = command;
  arguments->operands = NEW(const char *, count);
  arguments->given.at = NEW(GivenOption, count);
  for (bool options_ended = false; *words; words++) {
    const char *word = *words;
    if (options_ended || word[0] != '-' || word[1] == '\0') {
      arguments->operands[arguments->operand_count++] = word;
    } else if (strcmp(word, "--") == 0) {
      options_ended = true;
    } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
      arguments->wants_help = true;
      return true;
    } else if (!take_option(arguments, &words, error)) {
      return false;
    }
  }
  warn_of_overriding(arguments);
  return check_operands(arguments, error);
}

void arguments_free(Arguments *arguments) {
  memory_free(arguments->operands);
  memory_free(arguments->given.at);
}

bool arguments_has(const Arguments *arguments, const Option *option) {
  return given_find(&arguments->given, option) != NULL;
}

const char *arguments_text(const Arguments *arguments, const Option *option) {
  return given_text(&arguments->given, option);
}

int64_t arguments_integer(const Arguments *arguments, const Option *option) {
  return given_integer(&arguments->given, option);
}

double arguments_number(const Arguments *arguments, const Option *option) {
  return given_number(&arguments->given, option);
}

const char *arguments_operand(const Arguments *arguments, size_t index) {
  return index < arguments->operand_count ? arguments->operands[index] : "-";
}
