// Commands and their options are tables. Parsing, --help, the man page and shell completion all
// come from them.
#pragma once

#include "base/error.h"
#include "base/exit_code.h"
#include "base/given.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Arguments Arguments;

// What a command does with the file of -o.
typedef enum {
  OUTPUT_REPLACES,
  OUTPUT_MAY_UPDATE, // and it may be the first operand; see files_check_update()
  OUTPUT_APPENDS,
  OUTPUT_MAY_BE_FOLDER, // which the command itself finds out
} OutputUse;

typedef struct {
  const char *name;     // one word or two
  const char *operands; // for help, such as "FILE [ANSWER]"
  size_t least_operands, most_operands;
  bool operands_are_names; // rather than files that it reads
  OutputUse output_use;
  const char *summary; // a phrase, without a full stop
  const char *details; // a paragraph, wrapped when shown; may be NULL
  const char *example; // a command line
  // Each a list that ends with NULL; so is this.
  const Option *const *const *option_groups;
  // If it sets `error`, main() prints the message.
  ExitCode (*run)(const Arguments *arguments, Error *error);
} Command;

#define OPTION_GROUPS(...) ((const Option *const *const[]){__VA_ARGS__, NULL})

// The table of commands; NULL past its end.
const Command *command_at(size_t index);

// A command's options, group after group, and if it takes --puzzle those of every frontend; NULL
// past the end.
const Option *command_option_at(const Command *command, size_t index);

struct Arguments {
  const char *program; // argv[0]
  const Command *command;
  const char **operands;
  size_t operand_count;
  GivenOptions given;
  bool wants_help;
};

// Parses the words after the command's name, and checks kinds, ranges and the operand count.
bool arguments_parse(Arguments *arguments, const Command *command, char *const *words,
                     Error *error);
void arguments_free(Arguments *arguments);

bool arguments_has(const Arguments *arguments, const Option *option);
// The value given, else the fallback, else NULL or 0.
const char *arguments_text(const Arguments *arguments, const Option *option);
int64_t arguments_integer(const Arguments *arguments, const Option *option);
double arguments_number(const Arguments *arguments, const Option *option);
// "-" where there are fewer operands.
const char *arguments_operand(const Arguments *arguments, size_t index);
