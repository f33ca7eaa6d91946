#include "frontends/frontend.h"

#include "frontends/lookalike.h"

#include <string.h>

// The table of frontends. Each is defined in its own folder.
// clang-format off
#define FRONTENDS(entry) \
  entry(nullifier_frontend) \
  entry(centaur_frontend) \
  entry(saws_frontend) \
  entry(fence_frontend) \
  entry(route_frontend) \
  entry(set_cover_frontend) \
  entry(hitting_set_frontend) \
  entry(dominating_set_frontend) \
  entry(model_frontend)
// clang-format on

#define DECLARE(name) extern const Frontend name;
#define ADDRESS(name) &(name),
FRONTENDS(DECLARE)

const Frontend *frontend_at(size_t index) {
  static const Frontend *const frontends[] = {FRONTENDS(ADDRESS)};
  return index < COUNT_OF(frontends) ? frontends[index] : NULL;
}

static const Frontend *recognise_among(bool unmarked, const Source *source,
                                       const PuzzleOptions *options) {
  const Frontend *frontend;
  for (size_t i = 0; (frontend = frontend_at(i)); i++) {
    if (frontend->unmarked == unmarked &&
        (frontend->recognise ? frontend->recognise(source)
                             : frontend->recognise_with(source, options))) {
      break;
    }
  }
  return frontend;
}

const Frontend *frontend_recognise(const Source *source, const PuzzleOptions *options,
                                   Error *error) {
  const Frontend *frontend = recognise_among(false, source, options);
  if (frontend || refuse_lookalike(source, error)) {
    return frontend;
  }
  frontend = recognise_among(true, source, options);
  for (size_t i = 0; !frontend && options->count > 0 && frontend_at(i); i++) {
    frontend = frontend_option_named(frontend_at(i), options->at[0].name) ? frontend_at(i) : NULL;
  }
  if (!frontend) {
    Span rest = span_trim(source_span(source)), line = rest;
    span_take_line(&rest, &line);
    source_error(source, line.begin, error, ERROR_INPUT,
                 "no puzzle that gridc knows starts with %s; `gridc list` names them, and a map in "
                 "symbols other than '.' and 'e' needs --symbols",
                 span_quote(line).text);
  }
  return frontend;
}

const Option *frontend_option_named(const Frontend *frontend, const char *name) {
  for (const Option *const *option = frontend->options; option && *option; option++) {
    if (strcmp((*option)->name, name) == 0) {
      return *option;
    }
  }
  return NULL;
}

const Option *frontend_option_at(size_t index) {
  for (size_t i = 0; frontend_at(i); i++) {
    for (const Option *const *option = frontend_at(i)->options; option && *option; option++) {
      size_t first_owner = 0;
      while (!frontend_option_named(frontend_at(first_owner), (*option)->name)) {
        first_owner++;
      }
      if (first_owner == i && index-- == 0) {
        return *option;
      }
    }
  }
  return NULL;
}

Puzzle *puzzle_parse(const Frontend *frontend, const Source *source, const PuzzleOptions *options,
                     Error *error) {
  frontend = frontend ? frontend : frontend_recognise(source, options, error);
  if (!frontend) {
    return NULL;
  }
  for (size_t i = 0; i < options->count; i++) {
    if (!frontend_option_named(frontend, options->at[i].name)) {
      error_set(error, ERROR_INPUT, "--%s does not apply to a %s puzzle", options->at[i].name,
                frontend->name);
      return NULL;
    }
  }
  Puzzle *puzzle = frontend->parse(source, options, error);
  if (puzzle) {
    error->kind = ERROR_NONE; // a parser may have tried another reading first
    puzzle->frontend = frontend;
    puzzle->legend = puzzle->legend ? puzzle->legend : frontend->legend;
  }
  return puzzle;
}

void puzzle_free(Puzzle *puzzle) {
  if (puzzle) {
    puzzle->frontend->destroy(puzzle);
  }
}

IntVec puzzle_lower_answer(const Puzzle *puzzle, const Problem *problem, const Answer *answer) {
  if (puzzle->frontend->lower_answer) {
    return puzzle->frontend->lower_answer(puzzle, problem, answer);
  }
  IntVec items = {0}, solution = {0};
  for (int32_t item = 0; item < problem->type->item_count(problem); item++) {
    vec_push(&items, item);
  }
  Answer entries;
  puzzle->frontend->raise(puzzle, problem, &items, &entries);
  int32_t end = 0;
  for (int32_t i = 0; i < answer->count; i++) {
    end = MAX(end, answer->at[i] + 1);
  }
  bool *is_given = vec_to_marks(answer, end);
  items.count = 0;
  for (int32_t item = 0; item < entries.count; item++) {
    if (entries.at[item] < end && is_given[entries.at[item]]) {
      vec_push(&items, item);
    }
  }
  problem_interpret(problem, &items, &solution);
  memory_free(is_given);
  vec_free(&entries);
  vec_free(&items);
  return solution;
}

Cost puzzle_objective(const Puzzle *puzzle, const Answer *answer) {
  return puzzle->frontend->objective ? puzzle->frontend->objective(puzzle, answer) : answer->count;
}
