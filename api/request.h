// From options to puzzles and solves: the entry that the library and the command line share.
#pragma once

#include "api/options.h"
#include "base/exit_code.h"
#include "driver/emit/emit.h"
#include "driver/solve.h"
#include "frontends/answer.h"

// What the options say about how to read a puzzle.
typedef struct {
  const Frontend *frontend; // NULL recognises it
  PuzzleOptions options;
  bool bounded; // --at-most was given
} PuzzleReader;

// Reads the files that the puzzle's options name.
bool puzzle_reader_init(PuzzleReader *reader, const GivenOptions *given, Error *error);
void puzzle_reader_free(PuzzleReader *reader);

// Leaves in reader->options what it parsed with.
Puzzle *puzzle_reader_parse(PuzzleReader *reader, const Source *source, Error *error);

// Must stay in place. Its settings are for solve_puzzle().
typedef struct {
  const Puzzle *puzzle;
  Settings settings;
  AnswerFile initial;
  const char *proof_folder; // or NULL
} SolveRequest;

// Reads and checks the initial answer too. After a failure there is nothing to free.
bool solve_request_init(SolveRequest *request, const GivenOptions *given, const Puzzle *puzzle,
                        Error *error);
void solve_request_free(SolveRequest *request);

// Whether a proof was asked for, and the result claims what one could show.
bool solve_request_has_claim(const SolveRequest *request, const Result *result);

// Writes that proof, and returns `code` unless the proof makes it worse. `overdue` is as for
// proof_write().
ExitCode solve_request_prove(const SolveRequest *request, const Result *result,
                             const Deadline *deadline, void (*overdue)(void), ExitCode code,
                             Error *error);
#define PROOF_IS_LATE "no proof written: time ran out"

// The format stays NULL unless the options name one, and the puzzle's options are the caller's to
// add.
bool emit_request_init(EmitRequest *request, const GivenOptions *given, Error *error);
