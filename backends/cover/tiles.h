// Improves a large cover tile by tile, so that gains in different places add up.
#pragma once

#include "backends/cover/layout.h"
#include "base/deadline.h"
#include "core/problem.h"

typedef enum { TILES_BY_LOCAL_SEARCH, TILES_BY_BEAM } TileMethod;

typedef struct {
  const SetCover *cover;
  const Layout *layout; // with positions
  const int32_t *duals; // by row, as from relaxation_duals()
  TileMethod method;
  int32_t width, length; // of a tile, in positions; a beam runs along the length
  int32_t effort;        // steps for each chosen column, or the beam's states
  bool sideways;         // the length is horizontal
  uint64_t seed;         // also shifts the tiles, so vary it from round to round
  int32_t threads;
  const Deadline *deadline; // tiles that are not begun by then stay as they are
} TileRound;

// Replaces the cover `solution` with one that is no larger, and does not depend on the number of
// threads. Returns the work done, roughly in nanoseconds but the same on every run.
int64_t tiles_improve(const TileRound *round, Solution *solution);
