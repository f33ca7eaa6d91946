// Puzzles and answers from the files that a command line names.
#pragma once

#include "api/request.h"
#include "cli/command.h"

bool input_reader_init(PuzzleReader *reader, const Arguments *arguments, Error *error);

// Unless quiet.
void input_print_notes(const Arguments *arguments, const Notes *notes);

// As puzzle_reader_parse(), and prints the puzzle's notes.
Puzzle *input_parse_puzzle(const Arguments *arguments, PuzzleReader *reader, const Source *source,
                           Error *error);
Puzzle *input_read_puzzle(const Arguments *arguments, PuzzleReader *reader, const char *path,
                          Error *error);

// All of the above, for the first operand.
Puzzle *input_load_puzzle(const Arguments *arguments, Error *error);

// As source_read(), with a hint if it would wait for a terminal.
bool input_read(Source *source, const char *path, Error *error);

// Refuses a command line that names standard input twice.
bool input_check_operands(const Arguments *arguments, Error *error);

// As answer_file_read(), and prints the notes unless quiet.
bool input_parse_answer(const Arguments *arguments, const Puzzle *puzzle, const Source *source,
                        AnswerFile *file, Error *error);
