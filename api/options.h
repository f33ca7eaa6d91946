// The one table of the engine's options, for the library and the command line alike.
#pragma once

#include "base/given.h"
#include "driver/settings_text.h"
#include "frontends/frontend.h"

extern const Option option_puzzle;
extern const Option option_backend, option_solver, option_encode_with, option_encoding, option_card,
    option_amo, option_search, option_no_presolve, option_assist, option_at_most, option_at_least,
    option_format;
extern const Option option_time_limit, option_gap, option_memory_limit, option_threads, option_seed;
extern const Option option_proof, option_solutions, option_count, option_initial;
extern const Option option_shuffle, option_no_comments, option_no_body_comments;

// Each ends with NULL.
extern const Option *const puzzle_options[]; // --puzzle, which brings the frontends' options
extern const Option *const model_options[];  // --encoding, --card, --amo, --no-presolve, --assist
extern const Option *const solve_options[], *const emit_options[];

// The defaults, changed by whichever of these options were given.
bool settings_from_options(const GivenOptions *given, Settings *settings, Error *error);

NameAt puzzle_name_at;
bool find_frontend(const char *name, const Frontend **frontend, Error *error);
