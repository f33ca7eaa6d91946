// Files that are brought as puzzles, but that no frontend reads.
#pragma once

#include "base/source.h"

// If the source is of a known kind, sets an error that names the kind and what would read it.
bool refuse_lookalike(const Source *source, Error *error);
