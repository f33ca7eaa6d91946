// Puzzles and answers from the files that a command line names.
#pragma once

#include "cli/command.h"
#include "frontends/answer.h"

// What the command line says about how to read a puzzle.
typedef struct {
  const Frontend *frontend; // NULL recognises it
  PuzzleOptions options;
  bool bounded; // --at-most was given
  bool quiet;
} PuzzleReader;

bool puzzle_reader_init(PuzzleReader *reader, const Arguments *arguments, Error *error);
void puzzle_reader_free(PuzzleReader *reader);

// Each prints the puzzle's notes unless quiet, and leaves in reader->options what it parsed with.
Puzzle *puzzle_reader_parse(PuzzleReader *reader, const Source *source, Error *error);
Puzzle *puzzle_reader_load(PuzzleReader *reader, const char *path, Error *error);

// All of the above, for the first operand.
Puzzle *input_load_puzzle(const Arguments *arguments, Error *error);

// As source_read(), with a hint if it would wait for a terminal.
bool input_read(Source *source, const char *path, Error *error);

// Refuses a command line that names standard input twice.
bool input_check_operands(const Arguments *arguments, Error *error);

// As answer_file_read(), and prints the notes unless quiet.
bool input_parse_answer(const Arguments *arguments, const Puzzle *puzzle, const Source *source,
                        AnswerFile *file, Error *error);
