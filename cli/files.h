// Keeps a command from spending its time on an output that cannot be written, and from destroying
// what it reads. The command and option tables say which files are which.
#pragma once

#include "cli/command.h"
#include "frontends/frontend.h"

// Puts /dev/null on closed standard descriptors, which the next files opened would otherwise take.
void files_fill_standard_descriptors(void);

// For every command, before it runs.
bool files_check(const Arguments *arguments, Error *error);

// Whether -o names the puzzle itself, which only OUTPUT_MAY_UPDATE lets pass.
bool files_output_is_puzzle(const Arguments *arguments);

// Refuses that unless what is printed still holds the puzzle.
bool files_check_update(const Arguments *arguments, const Puzzle *puzzle, Error *error);
