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

void input_print_notes(const Arguments *arguments, const Notes *notes) {
  if (!arguments_has(arguments, &option_quiet)) {
    notes_print(notes, stderr);
  }
}

bool input_parse_answer(const Arguments *arguments, const Puzzle *puzzle, const Source *source,
                        AnswerFile *file, Error *error) {
  const bool read = answer_file_read(file, puzzle, source, error);
  if (read || error->kind == ERROR_INVALID) {
    input_print_notes(arguments, &file->notes);
  }
  return read;
}

bool input_reader_init(PuzzleReader *reader, const Arguments *arguments, Error *error) {
  for (size_t i = 0; i < arguments->given.count; i++) {
    if (arguments->given.at[i].option->kind == OPTION_PATH) {
      invite_pasting(arguments->given.at[i].value);
    }
  }
  return puzzle_reader_init(reader, &arguments->given, error);
}

Puzzle *input_parse_puzzle(const Arguments *arguments, PuzzleReader *reader, const Source *source,
                           Error *error) {
  Puzzle *puzzle = puzzle_reader_parse(reader, source, error);
  if (puzzle) {
    input_print_notes(arguments, &puzzle->notes);
  }
  return puzzle;
}

Puzzle *input_read_puzzle(const Arguments *arguments, PuzzleReader *reader, const char *path,
                          Error *error) {
  Source source;
  if (!input_read(&source, path, error)) {
    return NULL;
  }
  Puzzle *puzzle = input_parse_puzzle(arguments, reader, &source, error);
  source_free(&source);
  return puzzle;
}

Puzzle *input_load_puzzle(const Arguments *arguments, Error *error) {
  PuzzleReader reader;
  if (!input_check_operands(arguments, error) || !input_reader_init(&reader, arguments, error)) {
    return NULL;
  }
  Puzzle *puzzle = input_read_puzzle(arguments, &reader, arguments_operand(arguments, 0), error);
  puzzle_reader_free(&reader);
  return puzzle;
}
