#include "cli/input.h"

#include "cli/options.h"
#include "driver/emit/header.h"

#include <string.h>
#include <unistd.h>

bool input_read(Source *source, const char *path, Error *error) {
  if (strcmp(path, "-") == 0 && isatty(STDIN_FILENO)) {
    fputs("Paste it here, then press Ctrl-D.\n", stderr);
  }
  return source_read(source, path, error);
}

bool input_check_operands(const Arguments *arguments, Error *error) {
  size_t standard = 0;
  for (size_t i = 0; i < arguments->operand_count; i++) {
    standard += strcmp(arguments->operands[i], "-") == 0;
  }
  return standard < 2 || FAIL(error, ERROR_INPUT, "only one file can come from standard input");
}

bool input_is_null(const Source *source) {
  Span rest = source_span(source);
  if (span_starts_with(span_trim(rest), "{")) {
    return span_find(rest, "\"infeasible\"") != NULL; // the result of --json
  }
  Span line, last = {0};
  for (; span_take_line(&rest, &line);) {
    line = span_trim(line);
    last = span_size(line) > 0 ? line : last;
  }
  return last.begin && span_take_text(&last, "null") && span_size(last) == 0;
}

// Each PuzzleOption has a command-line option of the same name.
static const char *given_value(const Arguments *arguments, PuzzleOption wanted) {
  const Option *const *option = puzzle_options;
  while (*option && strcmp((*option)->name, puzzle_option_name(wanted)) != 0) {
    option++;
  }
  return *option ? arguments_text(arguments, *option) : NULL;
}

bool puzzle_reader_init(PuzzleReader *reader, const Arguments *arguments, Error *error) {
  *reader = (PuzzleReader){.bounded = arguments_has(arguments, &option_at_most),
                           .quiet = arguments_has(arguments, &option_quiet)};
  for (PuzzleOption option = 0; option < PUZZLE_OPTION_COUNT; option++) {
    reader->options.values[option] = given_value(arguments, option);
  }
  const char *name = arguments_text(arguments, &option_puzzle);
  if (name && !find_frontend(name, &reader->frontend, error)) {
    return false;
  }
  const char *range_path = reader->options.values[PUZZLE_RANGE];
  if (range_path && !input_read(&reader->range, range_path, error)) {
    return false;
  }
  reader->options.values[PUZZLE_RANGE] = reader->range.bytes;
  reader->options.range_name = reader->range.name;
  return true;
}

void puzzle_reader_free(PuzzleReader *reader) {
  source_free(&reader->range);
}

static bool looks_like_model(const Source *source) {
  enum { LEADING_BYTES = 4096 };
  Span lead = source_span(source);
  lead.end = lead.begin + MIN(span_size(lead), LEADING_BYTES);
  return span_find(lead, HEADER_MARK) || span_find(lead, "p cnf ") || span_find(lead, "p wcnf ");
}

Puzzle *puzzle_reader_parse(PuzzleReader *reader, const Source *source, Error *error) {
  const Frontend *frontend = reader->frontend ? reader->frontend : frontend_recognise(source);
  const char **barriers = &reader->options.values[PUZZLE_BARRIERS];
  if (reader->bounded && !*barriers && frontend->options >> PUZZLE_BARRIERS & 1) {
    *barriers = "min";
  }
  Puzzle *puzzle = puzzle_parse(frontend, source, &reader->options, error);
  if (!puzzle && looks_like_model(source)) {
    error_set(error, ERROR_INPUT,
              "%s is a model, not a puzzle; give it to a solver, and then to `gridc decode`",
              source->name);
  }
  if (puzzle && puzzle->warning[0] && !reader->quiet) {
    fprintf(stderr, "gridc: warning: %s\n", puzzle->warning);
  }
  return puzzle;
}

Puzzle *puzzle_reader_load(PuzzleReader *reader, const char *path, Error *error) {
  Source source;
  if (!input_read(&source, path, error)) {
    return NULL;
  }
  Puzzle *puzzle = puzzle_reader_parse(reader, &source, error);
  source_free(&source);
  return puzzle;
}

Puzzle *input_load_puzzle(const Arguments *arguments, Error *error) {
  PuzzleReader reader;
  if (!input_check_operands(arguments, error) || !puzzle_reader_init(&reader, arguments, error)) {
    return NULL;
  }
  Puzzle *puzzle = puzzle_reader_load(&reader, arguments_operand(arguments, 0), error);
  puzzle_reader_free(&reader);
  return puzzle;
}
