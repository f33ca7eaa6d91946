// A saws position, and the parts of its frontend. An answer lists Moves.
#pragma once

#include "frontends/frontend.h"
#include "frontends/saws/message.h"

enum { SAWS_DEFAULT_HORIZON = 200, SAWS_MAX_HORIZON = 10000, SAWS_TEXT_VERSION = 1 };

typedef struct {
  Puzzle puzzle;
  bool is_json;
  int32_t horizon;
  SawsMessage state; // of a text position: the floor, the unit, the coins and the distinct saws
} Position;

extern const Frontend saws_frontend;

static inline const Position *position_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Position, puzzle);
}

// The last tick that has run.
static inline int32_t position_tick(const Position *position) {
  return position->state.uid - 1;
}

// Sets the tick, and the saws that follow from it.
void position_set_tick(Position *position, int32_t tick);

// The board as the text notation draws it, by tile.
void position_cells(const Position *position, char cells[SAWS_TILES]);
void position_print_cells(const char cells[SAWS_TILES], const char *indent, FILE *out);

// The two notations (text.c, json.c).
bool position_text_recognise(const Source *source);
bool position_text_read(const Source *source, Position *position, Error *error);
void position_text_write(const Position *position, FILE *out);
bool position_json_recognise(const Source *source);
bool position_json_read(const Source *source, Position *position, Error *error);
void position_json_write(const Position *position, FILE *out);

// Members of saws_frontend, as in struct Frontend.
bool saws_check(const Puzzle *puzzle, const Answer *answer, Error *error);
bool saws_generate(const GenerateOptions *options, FILE *out, Error *error);
bool saws_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
               Error *error);
