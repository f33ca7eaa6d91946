// The checker of refutations by reverse unit propagation (RUP).
#pragma once

#include "driver/proof/claim.h"

// Verifies that each lemma of a text DRAT file follows from the claim and the lemmas before it by
// unit propagation, up to the empty one. Deletions are read and ignored, which is sound for RUP.
// Fails with ERROR_INVALID.
bool rup_check(const ProofClaim *claim, const Source *lemmas, Error *error);
