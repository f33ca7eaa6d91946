#include "frontends/frontend.h"

// The table of frontends. Each is defined in its own folder.
// clang-format off
#define FRONTENDS(entry) \
  entry(nullifier_frontend) \
  entry(centaur_frontend) \
  entry(saws_frontend) \
  entry(hitting_set_frontend) \
  entry(dominating_set_frontend)
// clang-format on

#define DECLARE(name) extern const Frontend name;
#define ADDRESS(name) &(name),
FRONTENDS(DECLARE)

const Frontend *frontend_at(size_t index) {
  static const Frontend *const frontends[] = {FRONTENDS(ADDRESS)};
  return index < COUNT_OF(frontends) ? frontends[index] : NULL;
}

const Frontend *frontend_recognise(const Source *source) {
  const Frontend *unmarked = NULL, *frontend;
  for (size_t i = 0; (frontend = frontend_at(i)); i++) {
    if (!frontend->recognise) {
      unmarked = frontend;
    } else if (frontend->recognise(source)) {
      return frontend;
    }
  }
  return unmarked;
}

const char *puzzle_option_name(PuzzleOption option) {
  static const char *const names[PUZZLE_OPTION_COUNT] = {
      [PUZZLE_SYMBOLS] = "symbols",   [PUZZLE_RANGE] = "range",     [PUZZLE_BARRIERS] = "barriers",
      [PUZZLE_CENTAURS] = "centaurs", [PUZZLE_HORIZON] = "horizon",
  };
  return names[option];
}

Puzzle *puzzle_parse(const Frontend *frontend, const Source *source, const PuzzleOptions *options,
                     Error *error) {
  frontend = frontend ? frontend : frontend_recognise(source);
  for (PuzzleOption option = 0; option < PUZZLE_OPTION_COUNT; option++) {
    if (options->values[option] && !(frontend->options >> option & 1)) {
      error_set(error, ERROR_INPUT, "--%s does not apply to a %s puzzle",
                puzzle_option_name(option), frontend->name);
      return NULL;
    }
  }
  Puzzle *puzzle = frontend->parse(source, options, error);
  if (puzzle) {
    puzzle->frontend = frontend;
  }
  return puzzle;
}

Puzzle *puzzle_hold(Puzzle *puzzle) {
  puzzle->extra_holders++;
  return puzzle;
}

void puzzle_release(Puzzle *puzzle) {
  if (puzzle && puzzle->extra_holders-- == 0) {
    puzzle->frontend->destroy(puzzle);
  }
}
