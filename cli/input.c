#include "cli/input.h"

#include "cli/options.h"

#include <string.h>
#include <unistd.h>

static void invite_pasting(const char *path) {
  if (strcmp(path, "-") == 0 && isatty(STDIN_FILENO)) {
    fputs("Paste it here, then press Ctrl-D.\n", stderr);
  }
}

bool input_read(Source *source, const char *path, Error *error) {
  invite_pasting(path);
  return source_read(source, path, error);
}

bool input_check_operands(const Arguments *arguments, Error *error) {
  size_t standard = 0;
  for (size_t i = 0; i < arguments->operand_count; i++) {
    standard += strcmp(arguments->operands[i], "-") == 0;
  }
  return standard < 2 || FAIL(error, ERROR_INPUT, "only one file can come from standard input");
}

bool input_parse_answer(const Arguments *arguments, const Puzzle *puzzle, const Source *source,
                        AnswerFile *file, Error *error) {
  const bool read = answer_file_read(file, puzzle, source, error);
  if ((read || error->kind == ERROR_INVALID) && !arguments_has(arguments, &option_quiet)) {
    notes_print(&file->notes, stderr);
  }
  return read;
}

static bool add_given(PuzzleOptions *options, const GivenOption *given, Error *error) {
  if (given->option->kind == OPTION_PATH) {
    invite_pasting(given->value);
  }
  return puzzle_options_load(options, given->option, given->value, error);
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

Puzzle *puzzle_reader_parse(PuzzleReader *reader, const Source *source, Error *error) {
  const Frontend *frontend =
      reader->frontend ? reader->frontend : frontend_recognise(source, &reader->options, error);
  if (!frontend) {
    return NULL;
  }
  const PuzzleOption *implied = &frontend->implied_by_bound;
  const Option *option = implied->name ? frontend_option_named(frontend, implied->name) : NULL;
  if (reader->bounded && option && !puzzle_options_text(&reader->options, option)) {
    puzzle_options_add(&reader->options, option, implied->value, NULL);
  }
  Puzzle *puzzle = puzzle_parse(frontend, source, &reader->options, error);
  if (puzzle && !reader->quiet) {
    notes_print(&puzzle->notes, stderr);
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
