// Proofs that no better answer exists: a folder with claim.cnf, proof.drat and manifest.txt, as
// docs/internals/proofs.md describes.
#pragma once

#include "driver/result.h"

// Proves a result that is optimal, infeasible or refuted. Running out of time is no error: it
// returns true and sets `timed_out`. Then, as after a failure, nothing is written and an older
// proof in the folder stays. Other files there are never touched. `overdue`, which may be NULL, is
// called if the solver is slow to stop, for a program that would rather exit than wait.
bool proof_write(const char *folder, const Puzzle *puzzle, const Settings *settings,
                 const Result *result, const Deadline *deadline, void (*overdue)(void),
                 bool *timed_out, Error *error);

// Verifies the manifest, the reductions, the claim and the refutation, and gives the lower bound
// that they show: COST_INFINITE if no answer exists. Fails with ERROR_INVALID for a proof that is
// tampered with, damaged or of another puzzle, and with ERROR_INPUT for a missing folder or a
// proof of a newer version.
bool proof_check(const char *folder, const Puzzle *puzzle, Cost *lower_bound, Error *error);
