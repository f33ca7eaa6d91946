// Maps of the Moving AI pathfinding benchmarks: four lines of header, then a character to a cell.
#pragma once

#include "frontends/table/board.h"

bool moving_ai_recognise(const Source *source);

// Whether a map that is recognised has one of these symbols that is not terrain.
bool moving_ai_has_mark(const Source *source, const char *symbols);

// The rules' marks may have been written into it; NULL allows none. Leaves nothing to free if it
// fails.
bool moving_ai_read(Board *board, const Source *source, const BoardRules *rules, Notes *notes,
                    Error *error);
