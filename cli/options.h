// The options that several commands share. An option of one command stands in that command's file.
#pragma once

#include "cli/command.h"
#include "driver/settings_text.h"
#include "frontends/frontend.h"

extern const Option option_puzzle;
extern const Option option_backend, option_solver, option_encoding, option_card, option_amo,
    option_search, option_no_presolve, option_assist, option_at_most, option_at_least,
    option_format;
extern const Option option_time_limit, option_gap, option_memory_limit, option_threads, option_seed;
extern const Option option_output, option_proof, option_json, option_quiet, option_verbose;
extern const Option option_host, option_record;

// Groups for Command.option_groups.
extern const Option *const puzzle_options[]; // --puzzle, which brings the frontends' options
extern const Option *const model_options[];  // --encoding, --card, --amo, --no-presolve, --assist
extern const Option *const report_options[]; // --json, --quiet, --verbose

// The defaults, changed by whichever of the shared options were given.
bool settings_from_arguments(const Arguments *arguments, Settings *settings, Error *error);

// Runs a command within `allowance` times --memory-limit, if that was given.
ExitCode run_within_memory_limit(ExitCode (*run)(const Arguments *arguments, Error *error),
                                 const Arguments *arguments, double allowance, Error *error);

NameAt puzzle_name_at;
bool find_frontend(const char *name, const Frontend **frontend, Error *error);
