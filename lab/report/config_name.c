// Writes and parses configuration names, and shortens them for tables and legends.
#include "lab/report/config_name.h"

#include "base/label.h"
#include "base/output.h"
#include "driver/plan.h"
#include "frontends/frontend.h"

#include <string.h>

void config_write_word(FILE *out, const char *key, const char *value) {
  const bool quoted = value[strcspn(value, " \t\n\r\v\f'\"\\")] != '\0';
  fprintf(out, " %s=%s", key, quoted ? "'" : "");
  for (; *value; value++) {
    if (*value == '\'') {
      fputs("'\\'", out);
    }
    fputc(*value, out);
  }
  fputs(quoted ? "'" : "", out);
}

// What follows `key=` in the word, or NULL.
static const char *value_for(const char *word, const char *key) {
  const size_t size = strlen(key);
  return strncmp(word, key, size) == 0 && word[size] == '=' ? word + size + 1 : NULL;
}

static bool is_rule(const char *word) {
  for (size_t i = 0; frontend_option_at(i); i++) {
    if (value_for(word, frontend_option_at(i)->name)) {
      return true;
    }
  }
  return false;
}

static CommandLine words_of(const char *config) {
  CommandLine words = {0};
  Error ignored;
  if (!command_line_split(&words, config, &ignored)) {
    command_line_free(&words);
    words = (CommandLine){0};
    command_line_add(&words, config);
  }
  return words;
}

ConfigName config_name_parse(const char *config) {
  CommandLine words = words_of(config);
  ConfigName name = {0};
  Capture rules;
  capture_open(&rules);
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.words[i];
    if (value_for(word, "at-most") && !name.question) {
      name.question = text_format("%s", value_for(word, "at-most"));
    } else if (value_for(word, "at-least") && !name.question) {
      name.question = text_format(">=%s", value_for(word, "at-least"));
    } else if (strcmp(word, SIZES_ONLY_WORD) == 0) {
      name.sizes_only = true;
    } else if (is_rule(word)) {
      fprintf(rules.stream, " %s", word);
    } else {
      command_line_add(&name.method, word);
    }
  }
  capture_close(&rules);
  name.rules = rules.text;
  command_line_free(&words);
  return name;
}

void config_name_free(ConfigName *name) {
  command_line_free(&name->method);
  memory_free(name->rules);
  memory_free(name->question);
}

// The length of `NAME` in a word such as `solver=NAME=COMMAND`, or 0.
static size_t program_name_size(const char *word) {
  const char *command = value_for(word, "solver");
  command = command ? command : value_for(word, "encode-with");
  return command ? label_size(command) : 0;
}

// The word that has the same key as `wanted`, or NULL.
static const char *word_with_key(const CommandLine *words, const char *wanted) {
  for (size_t i = 0; i < words->count; i++) {
    if (strncmp(words->words[i], wanted, strcspn(wanted, "=") + 1) == 0) {
      return words->words[i];
    }
  }
  return NULL;
}

static bool has_word(const CommandLine *words, const char *wanted) {
  const char *word = word_with_key(words, wanted);
  if (!word) {
    return false;
  }
  const size_t named = strcspn(word, "=") + 1 + program_name_size(word);
  return strcmp(word, wanted) == 0 || span_equals((Span){word, word + named}, wanted);
}

bool config_matches(const char *puzzle, const char *config, const CommandLine *only) {
  CommandLine words = words_of(config);
  char *implied[] = {text_format("puzzle=%s", puzzle), text_format("backend=%s", words.words[0])};
  for (size_t i = 0; i < COUNT_OF(implied); i++) {
    command_line_add(&words, implied[i]);
    memory_free(implied[i]);
  }
  command_line_split(&words,
                     "presolve=on assist=none search=default card=default amo=default "
                     "threads=1 seed=1 gap=0",
                     &(Error){0});
  CommandLine met = {0};
  for (size_t i = 0; i < only->count; i++) {
    if (has_word(&words, only->words[i])) {
      command_line_add(&met, only->words[i]);
    }
  }
  bool matches = true;
  for (size_t i = 0; i < only->count; i++) {
    matches = matches && word_with_key(&met, only->words[i]);
  }
  command_line_free(&met);
  command_line_free(&words);
  return matches;
}

static void write_spaced(FILE *out, const char *word) {
  fprintf(out, "%s%s", ftell(out) > 0 ? " " : "", word);
}

char *method_text(const CommandLine *method) {
  Capture text;
  capture_open(&text);
  for (size_t i = 0; i < method->count; i++) {
    write_spaced(text.stream, method->words[i]);
  }
  capture_close(&text);
  return text.text;
}

char *method_part(const CommandLine *method, MethodPart part) {
  Capture text;
  capture_open(&text);
  for (size_t i = 0; i < method->count; i++) {
    const char *word = method->words[i];
    if (part == PART_SOLVER ? i == 0
                            : value_for(word, "encoding") || value_for(word, "card") ||
                                  value_for(word, "amo") || value_for(word, "encode-with")) {
      write_spaced(text.stream, word);
    }
  }
  capture_close(&text);
  return text.text;
}

static void count_use(json_t *uses, const char *text) {
  const json_int_t before = json_integer_value(json_object_get(uses, text));
  json_object_set_new_nocheck(uses, text, json_integer(before + 1));
}

// The words that tell no methods apart, as the keys of an object: those that all have, and the
// encoding if there is only one, as methods without a model name none.
static json_t *shared_words(const CommandLine *methods, int32_t count) {
  json_t *uses = json_object();
  json_int_t encoded = 0;
  for (int32_t i = 0; i < count; i++) {
    for (size_t w = 0; w < methods[i].count; w++) {
      const char *word = methods[i].words[w];
      count_use(uses, word);
      encoded += value_for(word, "encoding") != NULL;
    }
  }
  json_t *shared = json_object();
  const char *word;
  json_t *used;
  json_object_foreach(uses, word, used) {
    if (json_integer_value(used) == (value_for(word, "encoding") ? encoded : count)) {
      json_object_set_new_nocheck(shared, word, json_true());
    }
  }
  json_decref(uses);
  return shared;
}

// The program `picosat` must not pass for the library.
static bool names_a_backend(const char *value) {
  for (size_t i = 0; backend_name_at(i); i++) {
    if (strcmp(value, backend_name_at(i)) == 0) {
      return true;
    }
  }
  return false;
}

static Span short_word(const char *word) {
  static const char *const evident_keys[] = {"solver", "encoding", "search", "card"};
  if (program_name_size(word) > 0) {
    const char *name = strchr(word, '=') + 1;
    return (Span){name, name + program_name_size(word)};
  }
  for (size_t i = 0; i < COUNT_OF(evident_keys); i++) {
    const char *value = value_for(word, evident_keys[i]);
    if (value && !names_a_backend(value)) {
      return span_of(value);
    }
  }
  return span_of(word);
}

static void write_short(FILE *out, const char *word) {
  const Span text = short_word(word);
  write_spaced(out, "");
  fwrite(text.begin, 1, span_size(text), out);
}

static char *make_label(const CommandLine *method, const json_t *shared, bool with_keys) {
  Capture label;
  capture_open(&label);
  for (size_t i = 0; i < method->count; i++) {
    if (!json_object_get(shared, method->words[i])) {
      (with_keys ? write_spaced : write_short)(label.stream, method->words[i]);
    }
  }
  if (ftell(label.stream) == 0) {
    const char *encoder = word_with_key(method, "encode-with=");
    write_short(label.stream, encoder ? encoder : method->count ? method->words[0] : "default");
  }
  capture_close(&label);
  return label.text;
}

char *method_labels(const CommandLine *methods, int32_t count, char **labels) {
  json_t *shared = shared_words(methods, count);
  json_t *uses = json_object();
  for (int32_t i = 0; i < count; i++) {
    labels[i] = make_label(&methods[i], shared, false);
    count_use(uses, labels[i]);
  }
  for (int32_t i = 0; i < count; i++) {
    if (json_integer_value(json_object_get(uses, labels[i])) > 1) {
      memory_free(labels[i]);
      labels[i] = make_label(&methods[i], shared, true);
    }
  }
  Capture text;
  capture_open(&text);
  for (void *at = json_object_iter(shared); at; at = json_object_iter_next(shared, at)) {
    write_spaced(text.stream, json_object_iter_key(at));
  }
  capture_close(&text);
  json_decref(uses);
  json_decref(shared);
  return text.text;
}
