// What the puzzles share whose answer lists Moves.
#pragma once

#include "frontends/frontend.h"
#include "frontends/moves/move.h"

#define MOVES_KEY "moves" // in JSON

extern const Option option_horizon;

// Leaves *horizon as it is unless the option is given.
bool moves_read_horizon(const PuzzleOptions *options, int32_t most, Cost *horizon, Error *error);

// As Frontend.read_answer, for at most `most` moves.
bool moves_read(const Source *source, int32_t most, Answer *answer, Notes *notes, Error *error);

// As Frontend.print and Frontend.to_json.
void moves_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out);
void moves_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result);
