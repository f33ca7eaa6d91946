// What the PACE 2025 formats share: a line `p KIND N M`, then M lines of vertices from 1 to N.
// An answer lists vertices, counted from 0 inside the program, and column v is vertex v. Other
// graphs, and set cover files, whose vertices are called sets, are held and answered the same way.
#pragma once

#include "formats/model/words.h"
#include "frontends/frontend.h"

#define PACE_MAX_COUNT 50000000

typedef struct {
  const char *kind;         // the word after p
  const char *line;         // what each further line is
  int32_t line_size;        // how many vertices each has; 0 for any number
  const char *item, *items; // what an answer lists
  const char *tags;         // letters, of which one may start a line; may be NULL
  bool counts_loosely;      // M is often wrong in such files, or counts each edge from both ends
} PaceFormat;

typedef struct {
  Puzzle puzzle;
  const PaceFormat *format;
  int32_t vertex_count;
  Lists lines;
  WordTable names; // of the vertices; empty where they are numbered
  char *name_text; // that the names point into
} Pace;

static inline const Pace *pace_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Pace, puzzle);
}

// Takes the next line that is neither blank nor a comment.
bool pace_take_content(Span *rest, Span *line);

// Takes the next word of the line, which must be a number. `what` is such as "a vertex".
bool pace_take_number(const Source *source, Span *line, const char *what, int64_t least,
                      int64_t most, int32_t *number, Error *error);

bool pace_recognise(const PaceFormat *format, const Source *source);
Puzzle *pace_parse(const PaceFormat *format, const Source *source, Error *error);

// The set cover with a row for each of the lists, which may be in any order and hold repeats.
void pace_lower(const Pace *pace, const Lists *rows, const char *row_prefix, Problem *problem);

// A flag for each vertex, set if the answer has it; NULL with an error if it has one twice.
bool *pace_chosen(const Pace *pace, const Answer *answer, Error *error);

// For a message: its number from 1, or its name in quotes.
Quoted pace_vertex_text(const Pace *pace, int32_t vertex);

// Whether the answer has a vertex of every line.
bool pace_check_hits(const Puzzle *puzzle, const Answer *answer, const char *verb, Error *error);

void pace_destroy(Puzzle *puzzle);
void pace_write(const Puzzle *puzzle, FILE *out);
void pace_describe(const Puzzle *puzzle, FILE *out);
void pace_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                Answer *answer);
bool pace_read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                      Error *error);
void pace_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out);
void pace_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result);

// The members of a Frontend that all these formats have alike.
#define PACE_FRONTEND                                                                              \
  .problem = &set_cover_type, .describe = pace_describe, .raise = pace_raise,                      \
  .read_answer = pace_read_answer, .print = pace_print, .to_json = pace_to_json
