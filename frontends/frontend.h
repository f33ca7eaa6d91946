// A frontend is all that gridc knows about one puzzle.
#pragma once

#include "base/source.h"
#include "core/problem.h"
#include "core/scale.h"
#include "formats/answer/verdict.h"
#include "frontends/notes.h"
#include "frontends/options.h"

#include <jansson.h>
#include <stdio.h>

typedef struct Frontend Frontend;

// The head of each frontend's own puzzle struct. Read-only once parsed, so threads may share it.
typedef struct {
  const Frontend *frontend;
  Notes notes;
  Scale scale;        // of its objective, which every Cost here and in its problem is in steps of
  const char *legend; // the frontend's, unless parse() sets another
  bool answer_hides_cells; // in spite of Frontend.answer_holds_puzzle
} Puzzle;

// An answer in the puzzle's own terms: cells, passages, moves or vertices.
typedef IntVec Answer;

// Each is negative where not given. A frontend refuses those that do not apply to it.
typedef struct {
  int32_t width, height, tick, crossing;
  double density;
  uint64_t seed;
} GenerateOptions;

typedef enum { PICTURE_SVG, PICTURE_PNG } PictureFormat;

struct Frontend {
  const char *name, *description;
  const char *legend; // for readers of a model: what its names mean. May be NULL
  const ProblemType *problem;
  // Ends with NULL; may be NULL. Frontends that have an option of one name share its declaration.
  const Option *const *options;
  // What a bound on the objective implies, unless that option is given. May be zeroed.
  PuzzleOption implied_by_bound;

  const char *answer_key; // under which to_json() puts the list that read_answer() reads
  bool signed_objective;  // its objective may be negative
  bool unmarked;          // its files have no mark of their own, so it is asked last

  // A frontend has one of these: the second if the options help to tell what a file is.
  bool (*recognise)(const Source *source);
  bool (*recognise_with)(const Source *source, const PuzzleOptions *options);
  // For puzzles that come one after another in a pipe: the length of the first whole block in
  // these bytes, or 0. May be NULL.
  size_t (*block_size)(Span bytes);
  // NULL on error. Keeps no pointer into its arguments.
  Puzzle *(*parse)(const Source *source, const PuzzleOptions *options, Error *error);
  void (*destroy)(Puzzle *puzzle);
  // Text that parses, with the same options, to the same puzzle in the same notation.
  void (*write)(const Puzzle *puzzle, FILE *out);

  void (*lower)(const Puzzle *puzzle, Problem *problem);
  void (*raise)(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                Answer *answer);
  // The reverse, for a valid answer. NULL where raise() gives an entry for each item, in order.
  IntVec (*lower_answer)(const Puzzle *puzzle, const Problem *problem, const Answer *answer);
  // From the rules alone; fails with ERROR_INVALID and the first place that breaks them.
  bool (*check)(const Puzzle *puzzle, const Answer *answer, Error *error);
  // Likewise. NULL where the objective is the answer's length.
  Cost (*objective)(const Puzzle *puzzle, const Answer *answer);

  // Reads what print() writes: ERROR_INPUT if malformed, ERROR_INVALID if not of this puzzle.
  bool (*read_answer)(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                      Error *error);
  void (*print)(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out);
  // Writes a line that stands before the answer, or in place of "null". False, or NULL, where the
  // notation has none.
  bool (*print_verdict)(const Puzzle *puzzle, SolverVerdict verdict, FILE *out);
  bool answer_holds_puzzle; // print() writes the whole puzzle, so it may replace the puzzle's file
  // Sets the solution's keys in a result object, to null if `answer` is NULL.
  void (*to_json)(const Puzzle *puzzle, const Answer *answer, json_t *result);
  // A phrase for the summary, such as "20x20 map, 112 emitters".
  void (*describe)(const Puzzle *puzzle, FILE *out);
  // Whole lines for the summary, on an answer or, for NULL, on why there is none. May be NULL.
  void (*explain)(const Puzzle *puzzle, const Answer *answer, FILE *out);

  // Either may be NULL. `answer` may be NULL too, or one that was read but breaks the rules.
  bool (*generate)(const GenerateOptions *options, FILE *out, Error *error);
  bool (*draw)(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
               Error *error);
};

// The table of frontends; NULL past its end.
const Frontend *frontend_at(size_t index);

// The frontend that knows the source by its content or else, as with a map in other symbols, the
// one that takes the first option. Failing both it is NULL, and the error says what the file is.
const Frontend *frontend_recognise(const Source *source, const PuzzleOptions *options,
                                   Error *error);

// The options of all frontends, each once; NULL past the end.
const Option *frontend_option_at(size_t index);

// NULL if the frontend has no such option.
const Option *frontend_option_named(const Frontend *frontend, const char *name);

// Parses with `frontend`, or with the one that recognises the source if that is NULL. Refuses
// options that do not apply.
Puzzle *puzzle_parse(const Frontend *frontend, const Source *source, const PuzzleOptions *options,
                     Error *error);
void puzzle_free(Puzzle *puzzle); // takes NULL

// The items of a solution that is no worse than a valid answer.
IntVec puzzle_lower_answer(const Puzzle *puzzle, const Problem *problem, const Answer *answer);

// Of a valid answer.
Cost puzzle_objective(const Puzzle *puzzle, const Answer *answer);
