// A row's "config" is words such as `picosat card=totalizer time-limit=10 at-most=opt`, quoted as
// in a shell. It holds all that can change a run but the instance and the repeat. Some words say
// what is asked and the rest how it is solved, and a report needs them apart.
#pragma once

#include "base/process.h"

#include <stdio.h>

#define SIZES_ONLY_WORD "sizes-only"

// Writes a space and `key=value`.
void config_write_word(FILE *out, const char *key, const char *value);

typedef struct {
  CommandLine method; // the words on how it is solved
  char *rules;        // the options that are part of the puzzle, each after a space
  char *question;     // the value of at-most, ">=" and that of at-least, or NULL
  bool sizes_only;
} ConfigName;

ConfigName config_name_parse(const char *config);
void config_name_free(ConfigName *name);

// Whether a row has, for each key among the KEY=VALUE words of `only`, one of that key's values.
// Besides the config's own keys there are `puzzle` and `backend`. A named program also goes by its
// name, and an option that the config leaves out by its default.
bool config_matches(const char *puzzle, const char *config, const CommandLine *only);

typedef enum { PART_SOLVER, PART_ENCODING } MethodPart;

// The words that say who solves, or how the model is made. Release with memory_free().
char *method_part(const CommandLine *method, MethodPart part);

// The words joined by spaces. Release with memory_free().
char *method_text(const CommandLine *method);

// Sets labels[i] to a short name that tells methods[i] from the others, and returns the words that
// they share. Release each with memory_free().
char *method_labels(const CommandLine *methods, int32_t count, char **labels);
