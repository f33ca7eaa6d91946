// Standard input as a stream of puzzles: each block is handed over as soon as it is whole. Input
// that has no blocks is one puzzle.
#pragma once

#include "frontends/frontend.h"

// Zeroed to start.
typedef struct {
  char *bytes;
  size_t size, capacity;
  const Frontend *frontend; // the one whose blocks these are, once one has come
  bool ended;
} BlockReader;

// False at the end of the input, and on error, which then is set.
bool blocks_next(BlockReader *reader, Source *source, Error *error);
void blocks_free(BlockReader *reader);
