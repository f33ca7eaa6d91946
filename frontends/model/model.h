// A user's own linear 0-1 model, as it was read: in its own variables, signs and sense, with each
// row and the objective scaled to whole numbers. An answer lists the binary variables that are 1.
#pragma once

#include "formats/model/reader.h"
#include "frontends/frontend.h"

typedef enum {
  VARIABLE_BINARY,
  VARIABLE_FIXED, // at its lower bound
  VARIABLE_SLACK, // continuous, and only there to make an equality a range
} VariableKind;

typedef struct {
  Decimal lower, upper;
  bool is_integer, is_declared_binary;
  VariableKind kind;
} Domain;

// Beyond the reach of any row.
#define ROW_UNLIMITED (4 * COST_MOST)

typedef struct {
  const char *at;
  Span name;        // may be empty
  Cost least, most; // of the sum over its binary variables
  Cost weight;      // what it costs to break a soft clause; 0 for a constraint
  bool is_soft;
} ModelRow;

typedef struct {
  Puzzle puzzle;
  Source source;      // a copy, name and all
  ModelReader reader; // which knows the format and the variables
  Domain *domains;    // by variable; NULL where the format has only binaries
  Cost *costs;        // by variable, in steps of the puzzle's scale
  Cost constant;
  bool has_objective;
  ModelRow *rows;
  Program matrix; // only its terms and coefficients, whose columns are the variables
} Model;

static inline const Model *model_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Model, puzzle);
}

static inline VariableKind model_kind(const Model *model, int32_t variable) {
  return model->domains ? model->domains[variable].kind : VARIABLE_BINARY;
}

// Whether 1 is the variable's better value, so that the engine pays for its complement.
static inline bool model_rewards(const Model *model, int32_t variable) {
  return model->puzzle.scale.maximises ? model->costs[variable] > 0 : model->costs[variable] < 0;
}

// The variable's name in the file, or one such as x7, which is then spelt in `spare`.
Span model_name(const Model *model, int32_t variable, DecimalText *spare);

Puzzle *model_parse(const Source *source, const PuzzleOptions *options, Error *error);
void model_destroy(Puzzle *puzzle);

void model_lower(const Puzzle *puzzle, Problem *problem);
void model_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                 Answer *answer);

IntVec model_lower_answer(const Puzzle *puzzle, const Problem *problem, const Answer *answer);

bool model_row_holds(const Model *model, int32_t row, const bool *ones);
bool model_check(const Puzzle *puzzle, const Answer *answer, Error *error);
Cost model_objective(const Puzzle *puzzle, const Answer *answer);

bool model_read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                       Error *error);
void model_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out);
bool model_print_verdict(const Puzzle *puzzle, SolverVerdict verdict, FILE *out);
void model_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result);
