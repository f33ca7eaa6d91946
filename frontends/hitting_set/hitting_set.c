// Hitting set: the fewest vertices such that every set holds one. As set cover, a row for each set.
#include "frontends/pace/pace.h"

static const PaceFormat format = {
    .kind = "hs", .line = "set", .item = "vertex", .items = "vertices"};

static bool recognise(const Source *source) {
  return pace_recognise(&format, source);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  (void)options;
  return pace_parse(&format, source, error);
}

static void lower(const Puzzle *puzzle, Problem *problem) {
  pace_lower(pace_of(puzzle), &pace_of(puzzle)->lines, "hit", problem);
  problem->cover.row_meaning = "each set holds at least one chosen vertex";
}

static bool check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  return pace_check_hits(puzzle, answer, "hit", error);
}

const Frontend hitting_set_frontend = {
    .name = "hitting-set",
    .description = "the fewest vertices that hit every set (PACE 2025)",
    .legend = "v_N says that vertex N is chosen, and hit_N that set N is hit; both count from 1.",
    .answer_key = "vertices",
    .recognise = recognise,
    .parse = parse,
    .destroy = pace_destroy,
    .write = pace_write,
    .lower = lower,
    .check = check,
    PACE_FRONTEND,
};
