// A board of floor '.', walls '#' and a puzzle's own marks. It is written as rows, under a title
// that names the puzzle and may be missing, or as a Moving AI map. A cell is y * width + x.
#pragma once

#include "core/name.h"
#include "frontends/notes.h"
#include "frontends/options.h"

#include <jansson.h>

#define BOARD_FLOOR '.'
#define BOARD_WALL '#'
#define BOARD_KEY "grid" // in JSON

typedef struct {
  const char *title;   // the puzzle's name
  const char *marks;   // at most 16. A letter is also read in the other case
  const char *meaning; // of the marks, for messages: "'A' is to be protected"
} BoardRules;

typedef struct {
  int32_t width, height;
  char *cells; // floor, walls and marks, in reading order; release with memory_free()
} Board;

static inline int32_t board_size(const Board *board) {
  return board->width * board->height;
}

static inline bool board_holds(const Board *board, Point at) {
  return (uint32_t)at.x < (uint32_t)board->width && (uint32_t)at.y < (uint32_t)board->height;
}

static inline Point board_point(const Board *board, int32_t cell) {
  return (Point){cell % board->width, cell / board->width};
}

// Whether the first line that is neither blank nor a comment is this word.
bool board_has_title(const Source *source, const char *title);

// Whether it has the title and one of the marks in a row, or is a Moving AI map with one of them
// written in. There a letter that is terrain, such as S or G, is never a mark.
bool board_recognise(const Source *source, const PuzzleOptions *options, const char *title,
                     const char *marks);

// Leaves nothing to free if it fails.
bool board_read(Board *board, const Source *source, const BoardRules *rules, Notes *notes,
                Error *error);

typedef struct {
  char mark;
  const char *escape; // for a terminal, such as "\033[31m"
} MarkColour;

// The title, unless NULL, and the rows. `colours` ends with a zeroed entry, and is NULL for plain
// text.
void board_print(const Board *board, const char *title, const MarkColour *colours, FILE *out);

// An array of strings.
json_t *board_json(const Board *board);
