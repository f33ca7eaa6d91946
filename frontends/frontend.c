#include "frontends/frontend.h"

#include <string.h>

extern const Frontend nullifier_frontend __attribute__((weak)),
    centaur_frontend __attribute__((weak)), saws_frontend __attribute__((weak)),
    hitting_set_frontend __attribute__((weak)), dominating_set_frontend __attribute__((weak));

static const Frontend *const frontends[] = {
    &nullifier_frontend,   &centaur_frontend,        &saws_frontend,
    &hitting_set_frontend, &dominating_set_frontend,
};

const Frontend *frontend_at(size_t index) {
  for (size_t i = 0; i < COUNT_OF(frontends); i++) {
    if (frontends[i] && index-- == 0) {
      return frontends[i];
    }
  }
  return NULL;
}

const Frontend *frontend_named(const char *name) {
  const Frontend *frontend;
  for (size_t i = 0; (frontend = frontend_at(i)) && strcmp(frontend->name, name) != 0; i++) {
  }
  return frontend;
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
