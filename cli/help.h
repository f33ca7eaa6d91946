// The manual, in each of its forms, made from the command and option tables.
#pragma once

#include "cli/command.h"

#include <stdio.h>

void help_overview(FILE *out);
void help_command(const Command *command, FILE *out);
// The help of every command that starts with this word; false if none does.
bool help_family(const char *first_word, FILE *out);
void help_version(FILE *out);
void help_man_page(FILE *out);
void help_bash_completion(FILE *out);

// An option's help, with its choices and its default. Release with memory_free().
char *help_option_text(const Option *option);
