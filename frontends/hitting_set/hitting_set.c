// Hitting set: the fewest vertices such that every set holds one. As set cover, a row for each set.
#include "frontends/pace/pace.h"

static const PaceFormat format = {.kind = "hs", .line = "set"};

static bool recognise(const Source *source) {
  return pace_recognise(&format, source);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  (void)options;
  return pace_parse(&format, source, error);
}

static void lower(const Puzzle *puzzle, Problem *problem) {
  pace_lower(pace_of(puzzle), &pace_of(puzzle)->lines, "hit", problem);
}

static bool check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Lists *sets = &pace_of(puzzle)->lines;
  bool *chosen = pace_chosen(pace_of(puzzle), answer, error);
  bool valid = chosen != NULL;
  for (int32_t set = 0; valid && set < sets->count; set++) {
    bool hit = false;
    for (const int32_t *vertex = lists_begin(sets, set); vertex < lists_end(sets, set); vertex++) {
      hit |= chosen[*vertex];
    }
    valid = hit || FAIL(error, ERROR_INVALID, "set %d is not hit", set + 1);
  }
  memory_free(chosen);
  return valid;
}

const Frontend hitting_set_frontend = {
    .name = "hitting-set",
    .description = "the fewest vertices that hit every set (PACE 2025)",
    .legend = "v_N says that vertex N is chosen, and hit_N that set N is hit; both count from 1.",
    .recognise = recognise,
    .parse = parse,
    .lower = lower,
    .check = check,
    PACE_FRONTEND,
};
