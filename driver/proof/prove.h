// Makes the text of a proof's files.
#pragma once

#include "base/output.h"
#include "driver/proof/manifest.h"
#include "frontends/frontend.h"

typedef struct {
  Cost bound; // no answer is this short or shorter; COST_INFINITE where there is none at all
  bool reduce;
  int64_t memory_limit;
  uint64_t seed;
} ProofRequest;

// Fills the files, which must be zeroed, and whose text the caller frees in any case. Fails with
// ERROR_FAILURE if the bound is wrong, and also soon after the deadline.
bool proof_make(const Puzzle *puzzle, const ProofRequest *request, const Deadline *deadline,
                Capture files[PROOF_FILE_COUNT], Error *error);
