// Maps of the Moving AI pathfinding benchmarks: four lines of header, then a character to a cell.
#pragma once

#include "frontends/notes.h"

typedef struct {
  int32_t width, height;
  bool *is_wall; // in reading order; release with memory_free()
} Terrain;

bool moving_ai_recognise(const Source *source);

// Leaves nothing to free if it fails.
bool moving_ai_read(Terrain *terrain, const Source *source, Notes *notes, Error *error);
