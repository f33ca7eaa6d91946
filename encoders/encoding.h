// An encoding turns one type of problem into a CNF, a 0-1 program or both.
#pragma once

#include "core/cnf.h"
#include "core/problem.h"
#include "core/program.h"

typedef struct Amo Amo;
typedef struct Card Card;

typedef struct {
  // Solutions longer than this may be left out; or COST_INFINITE. May be negative.
  Cost bound;
  const Amo *amo;       // NULL chooses by size
  const Card *card;     // for constraints that are sums; NULL chooses for each
  int64_t memory_limit; // that their counters must fit; 0 is none
  // Gets the reason if such a constraint cannot be encoded as asked. The sink is then stopped.
  Error *refusal;
  bool for_readers;  // the CNF speaks in the puzzle's words
  bool adds_implied; // the formula may get constraints that the others imply
} EncodeOptions;

typedef void ProgramEncoder(const Problem *problem, const EncodeOptions *options, Program *program);

typedef struct {
  const char *name, *description;
  bool uses_amo;

  // The whole formula, decision variables first. It need not enforce options->bound, unless the
  // encoding has `deepen`: the caller counts the costs. NULL if there is no CNF form.
  void (*to_cnf)(const Problem *problem, const EncodeOptions *options, Formula *formula);
  // For encodings that grow with the objective and so need no counter: starts an empty formula
  // that the bounder extends. The problem and the formula must outlive it. Or NULL.
  Bounder *(*deepen)(const Problem *problem, const EncodeOptions *options, Formula *formula);
  // The caller adds the row for options->bound. NULL if there is no 0-1 form.
  ProgramEncoder *to_program;
  // For encodings with lazy constraints, which cannot be written to a file. Or NULL.
  Separator *(*separator)(const Problem *problem);
} Encoding;
