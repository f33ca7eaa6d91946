// A claim is a CNF that is satisfiable if a problem has a solution of at most `bound`. Prover and
// checker both build it from the problem and the manifest's reductions, which are verified on the
// way.
//
// The claims are frozen: stored proofs are checked against them clause for clause. Any change to
// what they build needs a new PROOF_VERSION.
#pragma once

#include "base/digest.h"
#include "base/source.h"
#include "core/cnf.h"
#include "core/problem.h"

#include <stdio.h>

enum { CLAIM_MAX_LITERALS = 100000000 };

typedef struct {
  ClauseSink sink;
  IntVec literals; // the clauses, each ended by 0
} ProofClaim;

// Lines of a manifest, each one reduction.
typedef struct {
  const Source *source;
  Span rest;
} Reductions;

typedef struct {
  const ProblemType *type;
  const char *encoding; // for readers of claim.cnf
  void (*hash)(const Problem *problem, Hasher *hasher);
  // Fails with ERROR_INVALID for a reduction that does not hold. `bound` is at least -1.
  bool (*build)(const Problem *problem, Cost bound, Reductions *reductions, ProofClaim *claim,
                Error *error);
  bool has_reductions; // the problem's driver logs them
} ClaimType;

extern const ClaimType cover_claim, cut_claim, vertex_cut_claim, reach_claim, program_claim,
    side_cover_claim;

// NULL for a problem that has no proofs.
const ClaimType *claim_type_for(const ProblemType *type);

// Turns a lowered problem into the one that is proven: a program that is a set cover becomes one.
void claim_restate(Problem *problem);

// The first version of the format that has this problem's claim, which is the one that it is given.
int32_t claim_version(const Problem *problem);

// Identifies a problem, and with it a puzzle in any notation.
Digest claim_fingerprint(const Problem *problem);

// Also fails, with ERROR_FAILURE, for a claim that is too large or that the deadline cuts short.
// The claim must be freed either way.
bool claim_build(ProofClaim *claim, const Problem *problem, Cost bound, Reductions reductions,
                 const Deadline *deadline, Error *error);
void claim_free(ProofClaim *claim);

// Passes the clauses on, in order.
void claim_replay(const ProofClaim *claim, ClauseSink *sink);

// Reports a fault of a proof and is false.
#define REJECT_AT(source, at, error, ...)                                                          \
  (source_error(source, at, error, ERROR_INVALID, __VA_ARGS__), false)

// Takes an index below `count` from a reduction's line; `what` names it in the error.
bool reduction_take_index(const Reductions *reductions, Span *line, const char *what, int32_t count,
                          int32_t *index, Error *error);

typedef struct {
  Literal literal;
  int32_t group; // inputs of one group are counted together first
  Point at;
  Cost weight; // not negative
} CountInput;

// The tree of every counter: moves the lower half of the inputs to the front, and returns its size.
int32_t claim_halve(CountInput *inputs, int32_t count);

// At most `bound` inputs are true, by a geometric totalizer. Reorders the inputs.
void claim_at_most(ProofClaim *claim, CountInput *inputs, int32_t count, int32_t bound);

// The true inputs weigh at most `bound`; all together weigh at most COST_MOST. Overwrites the
// inputs.
void claim_sum_at_most(ProofClaim *claim, CountInput *inputs, int32_t count, Cost bound);

// As eight bytes, the lowest first.
void claim_hash_cost(Hasher *hasher, Cost cost);
