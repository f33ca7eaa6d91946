// Writes a puzzle's model for another solver.
#pragma once

#include "core/incumbent.h"
#include "driver/plan.h"
#include "frontends/frontend.h"

typedef struct {
  Settings settings;                   // with a format
  const PuzzleOptions *puzzle_options; // those that the puzzle was parsed with
  bool shuffle, comments, body_comments;
} EmitRequest;

typedef struct {
  ModelSize size;
  Cost limit, offset;
  bool refuted; // presolve found that the model has no solution
  Figures stages;
} EmitSummary;

// The same request gives the same bytes. A failed write is left for the caller to find in ferror().
bool emit_model(const Puzzle *puzzle, const EmitRequest *request, FILE *out, EmitSummary *summary,
                Error *error);
