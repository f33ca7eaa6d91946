// What --solutions and --count ask for, in a puzzle's terms.
#pragma once

#include "core/optima.h"
#include "driver/result.h"
#include "driver/task.h"

// Zeroed until other_answers_find(). What it holds goes with the scope in which that ran.
typedef struct {
  Optima optima;
  const Puzzle *puzzle;
  const Problem *problem;
  Lists answers; // each checked
  Error fault;   // of an answer that failed its check
} OtherAnswers;

// As optima_find().
bool other_answers_find(OtherAnswers *others, const Puzzle *puzzle, const Task *task, Error *error);

// Fills in a concluded result's `others`, with memory from `scope`. `others` is NULL if the search
// has not ended.
void other_answers_report(const OtherAnswers *others, const Settings *settings, MemoryScope *scope,
                          Result *result);
