// Improves a large cover window by window, so that gains in different places add up.
#pragma once

#include "backends/cover/duals.h"
#include "backends/cover/layout.h"
#include "base/deadline.h"
#include "core/problem.h"

typedef enum { WINDOWS_BY_LOCAL_SEARCH, WINDOWS_BY_BEAM } WindowMethod;

typedef struct {
  const SetCover *cover;
  const Layout *layout; // with positions
  const Duals *duals;
  WindowMethod method;
  int32_t width, length; // of a window, in positions; a beam runs along the length
  int32_t effort;        // steps for each chosen column, or the beam's states
  int32_t core;          // unless 0, only the chosen columns and about so many more may be used
  bool sideways;         // the length is horizontal
  uint64_t seed;         // also shifts the windows, so vary it from round to round
  int32_t threads;
  const Deadline *deadline; // windows that are not begun by then stay as they are
} WindowRound;

// Replaces the cover `solution` with one that is no dearer, and does not depend on the number of
// threads. Returns the work done, roughly in nanoseconds but the same on every run.
int64_t windows_improve(const WindowRound *round, IntVec *solution);
