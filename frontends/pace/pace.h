// What the PACE 2025 formats share: a line `p KIND N M`, then M lines of vertices from 1 to N.
// An answer lists vertices, counted from 0 inside the program, and column v is vertex v.
#pragma once

#include "frontends/frontend.h"

typedef struct {
  const char *kind;  // the word after p
  const char *line;  // what each further line is
  int32_t line_size; // how many vertices each has; 0 for any number
} PaceFormat;

typedef struct {
  Puzzle puzzle;
  const PaceFormat *format;
  int32_t vertex_count;
  Lists lines;
} Pace;

static inline const Pace *pace_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Pace, puzzle);
}

bool pace_recognise(const PaceFormat *format, const Source *source);
Puzzle *pace_parse(const PaceFormat *format, const Source *source, Error *error);

// The set cover with a row for each of the lists, which may be in any order and hold repeats.
void pace_lower(const Pace *pace, const Lists *rows, const char *row_prefix, Problem *problem);

// A flag for each vertex, set if the answer has it; NULL with an error if it has one twice.
bool *pace_chosen(const Pace *pace, const Answer *answer, Error *error);

void pace_destroy(Puzzle *puzzle);
void pace_write(const Puzzle *puzzle, FILE *out);
void pace_describe(const Puzzle *puzzle, FILE *out);
void pace_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                Answer *answer);
bool pace_read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                      Error *error);
void pace_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out);
void pace_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result);

// The members of a Frontend that both formats have alike.
#define PACE_FRONTEND                                                                              \
  .problem = &set_cover_type, .destroy = pace_destroy, .write = pace_write,                        \
  .describe = pace_describe, .raise = pace_raise, .answer_key = "vertices",                        \
  .read_answer = pace_read_answer, .print = pace_print, .to_json = pace_to_json
