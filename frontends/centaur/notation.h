// The puzzle's notation for barriers: [((1, 1), (0, 2)), ((3, 1), (4, 2))].
#pragma once

#include "base/source.h"
#include "frontends/centaur/farm.h"

typedef struct {
  char text[64];
} PairText;

PairText notation_pair(const Farm *farm, Passage passage);

// One line.
void notation_write(const Farm *farm, const IntVec *passages, FILE *out);

// Appends the pairs in `text`, a part of the source. The brackets around a pair or the list, and
// the commas between them, are optional; square brackets do for round ones; `#` starts a comment.
// Bad syntax is ERROR_INPUT, and a pair that is no passage of this farm is `misfit`.
bool notation_read(const Farm *farm, const Source *source, Span text, ErrorKind misfit,
                   IntVec *passages, Error *error);

// Where a list starts in this line, perhaps after a label or a prompt; or NULL.
const char *notation_start(Span line);

// Reads an answer, which may follow other text or stand in a JSON result.
bool notation_read_answer(const Farm *farm, const Source *source, IntVec *passages, Error *error);
