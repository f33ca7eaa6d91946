// Cuts the rows of a map into strips that are narrow enough to solve exactly.
#pragma once

#include "backends/cover/layout.h"

typedef struct {
  double breadth; // rows to a line across a strip, on average
  int32_t length; // in lines
  bool sideways;
} StripShape;

// The rows of each strip, in the order of a sweep along it. A strip may be empty.
Lists strip_cut(const SetCover *cover, const Layout *layout, StripShape shape);
