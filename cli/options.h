// The options that several commands share, beside those of the library. An option of one command
// stands in that command's file.
#pragma once

#include "api/options.h"
#include "cli/command.h"

extern const Option option_output, option_json, option_quiet, option_verbose;
extern const Option option_host, option_record;

// A group for Command.option_groups.
extern const Option *const report_options[]; // --json, --quiet, --verbose

// Runs a command within `allowance` times --memory-limit, if that was given.
ExitCode run_within_memory_limit(ExitCode (*run)(const Arguments *arguments, Error *error),
                                 const Arguments *arguments, double allowance, Error *error);
