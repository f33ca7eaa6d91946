// What a campaign is asked to do. Whoever fills it in keeps and frees it.
#pragma once

#include "base/process.h"
#include "frontends/frontend.h"

// In the order in which they are chosen: whether one applies depends only on those before it.
typedef enum {
  FACTOR_QUESTION,
  FACTOR_BACKEND,
  FACTOR_SOLVER, // its values stand beside the backends, and are not crossed with them
  FACTOR_FORMAT,
  FACTOR_ENCODER, // a user's; its values stand beside the built-in ones
  FACTOR_ENCODING,
  FACTOR_SEARCH,
  FACTOR_CARD,
  FACTOR_AMO,
  FACTOR_PRESOLVE,
  FACTOR_ASSIST,
  FACTOR_COUNT,
} Factor;

typedef struct {
  const char *program;      // gridc, as it was called
  const char *const *paths; // of puzzles, and of folders with puzzles
  size_t path_count;
  const char *results_path;        // may be NULL
  const Frontend *frontend;        // NULL recognises each puzzle
  PuzzleOptions puzzle_options;    // each applies to some of the puzzles
  CommandLine lists[FACTOR_COUNT]; // each factor's comma lists, as typed
  CommandLine run_options;         // what every run gets, such as "--time-limit=10"
  char *name_suffix;               // the words for those in a configuration's name
  const char *shard;               // "I/N", or NULL
  double time_limit, optimum_limit;
  int64_t seed; // of the first repeat
  int32_t repeats;
  size_t width;  // runs at once
  bool at_least; // the questions are for objectives that are maximised
  bool sizes_only, quiet;
} CampaignRequest;

static inline const char *request_question_name(const CampaignRequest *request) {
  return request->at_least ? "at-least" : "at-most";
}
