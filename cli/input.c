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

static bool add_given(PuzzleOptions *options, const GivenOption *given, Error *error) {
  if (given->option->kind != OPTION_PATH) {
    puzzle_options_add(options, given->option, given->value ? given->value : "on", NULL);
    return true;
  }
  Source file;
  const bool read = input_read(&file, given->value, error) &&
                    (!file.binary || FAIL_AT(&file, file.bytes, error, "this is not a text file"));
  if (read) {
    puzzle_options_add(options, given->option, file.bytes, file.name);
  }
  source_free(&file);
  return read;
}

bool puzzle_reader_init(PuzzleReader *reader, const Arguments *arguments, Error *error) {
  *reader = (PuzzleReader){.bounded = arguments_has(arguments, &option_at_most),
                           .quiet = arguments_has(arguments, &option_quiet)};
  const char *name = arguments_text(arguments, &option_puzzle);
  bool fine = !name || find_frontend(name, &reader->frontend, error);
  const Option *option;
  for (size_t i = 0; (option = frontend_option_at(i)); i++) {
    for (size_t k = 0; fine && k < arguments->given_count; k++) {
      const GivenOption *given = &arguments->given[k];
      if (given->option == option &&
          (option->repeats || given->value == arguments_text(arguments, option))) {
        fine = add_given(&reader->options, given, error);
      }
    }
  }
  if (!fine) {
    puzzle_reader_free(reader);
  }
  return fine;
}

void puzzle_reader_free(PuzzleReader *reader) {
  puzzle_options_free(&reader->options);
}

static bool looks_like_model(const Source *source) {
  enum { LEADING_BYTES = 4096 };
  Span lead = source_span(source);
  lead.end = lead.begin + MIN(span_size(lead), LEADING_BYTES);
  return span_find(lead, HEADER_MARK) || span_find(lead, "p cnf ") || span_find(lead, "p wcnf ");
}

Puzzle *puzzle_reader_parse(PuzzleReader *reader, const Source *source, Error *error) {
  const Frontend *frontend = reader->frontend ? reader->frontend : frontend_recognise(source);
  const PuzzleOption *implied = &frontend->implied_by_bound;
  const Option *option = implied->name ? frontend_option_named(frontend, implied->name) : NULL;
  if (reader->bounded && option && !puzzle_options_text(&reader->options, option)) {
    puzzle_options_add(&reader->options, option, implied->value, NULL);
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
