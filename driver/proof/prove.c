// Presolve logs its reductions, and the claim is built from that log just as the checker will. Then
// a fresh PicoSAT refutes it, and what it learns on the way is the proof.
#include "driver/proof/prove.h"

#include "backends/sat/solver.h"
#include "driver/task.h"

#include <inttypes.h>

static void write_reductions(const Problem *problem, Cost bound, const Deadline *deadline,
                             FILE *out) {
  // Outside these bounds the claim has an empty clause as it is, or no reduction applies.
  if (!claim_type_for(problem->type)->has_reductions || bound < 0 || bound == COST_INFINITE) {
    return;
  }
  const ProblemDriver *driver = driver_for(problem->type);
  const PresolveOptions options = {bound, 1, deadline, out};
  if (driver->log_reductions) {
    driver->log_reductions(problem, &options);
  } else {
    Presolved presolved;
    driver->presolve(problem, &options, &presolved);
    presolved_free(&presolved);
  }
}

static bool refute(const ProofClaim *claim, const SatOptions *options, Error *error) {
  SatSolver *solver = sat_new(options);
  ClauseSink *sink = sat_sink(solver);
  sink->variable_count = claim->sink.variable_count;
  claim_replay(claim, sink);
  const SatOutcome outcome = sat_solve(solver, NULL, 0, error);
  sat_free(solver);
  if (outcome == SAT_SATISFIABLE) {
    return FAIL(error, ERROR_FAILURE,
                "solvers contradict each other: PicoSAT satisfies the claim that it should refute");
  }
  return outcome == SAT_UNSATISFIABLE ||
         (outcome == SAT_STOPPED && FAIL(error, ERROR_FAILURE, "stopped before the refutation"));
}

static void write_claim(const ProofClaim *claim, const Puzzle *puzzle, const Problem *problem,
                        Cost bound, FILE *out) {
  fprintf(out, "c " PROOF_MARK " %d\nc satisfiable if this %s puzzle has an answer",
          claim_version(problem), puzzle->frontend->name);
  if (bound != COST_INFINITE) {
    fprintf(out, " of at most %" PRI_COST "%s", bound,
            claim_version(problem) > 1 ? " steps of cost" : "");
  }
  fprintf(out, "\nc %s after the reductions in %s:\nc %s\np cnf %d %" PRId64 "\n",
          problem->type->name, proof_file_name(PROOF_MANIFEST),
          claim_type_for(problem->type)->encoding, claim->sink.variable_count,
          claim->sink.clause_count);
  for (int32_t i = 0; i < claim->literals.count; i++) {
    fprintf(out, "%d%c", claim->literals.at[i], claim->literals.at[i] == 0 ? '\n' : ' ');
  }
}

static Span text_of(const Capture *capture) {
  return (Span){capture->text, capture->text + capture->size};
}

static bool prove(const Puzzle *puzzle, const Problem *problem, const ProofRequest *request,
                  const Deadline *deadline, Capture *files, Error *error) {
  const Cost bound = MAX(-1, MIN(request->bound, problem->limit));
  Capture reductions;
  capture_open(&reductions);
  if (request->reduce) {
    write_reductions(problem, bound, deadline, reductions.stream);
  }
  capture_close(&reductions);

  const Source source = {.name = "reductions", .bytes = reductions.text, .size = reductions.size};
  ProofClaim claim;
  capture_open(&files[PROOF_LEMMAS]);
  const SatOptions options = {.deadline = deadline,
                              .memory_limit = request->memory_limit,
                              .seed = request->seed,
                              .lemmas = files[PROOF_LEMMAS].stream};
  const bool refuted = claim_build(&claim, problem, bound,
                                   (Reductions){&source, text_of(&reductions)}, deadline, error) &&
                       refute(&claim, &options, error);
  capture_close(&files[PROOF_LEMMAS]);
  if (refuted) {
    capture_open(&files[PROOF_CLAIM]);
    write_claim(&claim, puzzle, problem, bound, files[PROOF_CLAIM].stream);
    capture_close(&files[PROOF_CLAIM]);
    const Manifest manifest = {
        .version = claim_version(problem),
        .puzzle = span_of(puzzle->frontend->name),
        .problem = claim_fingerprint(problem),
        .bound = bound,
        .claim = digest_of(text_of(&files[PROOF_CLAIM])),
        .lemmas = digest_of(text_of(&files[PROOF_LEMMAS])),
        .reductions = text_of(&reductions),
    };
    capture_open(&files[PROOF_MANIFEST]);
    manifest_write(&manifest, files[PROOF_MANIFEST].stream);
    capture_close(&files[PROOF_MANIFEST]);
  }
  claim_free(&claim);
  memory_free(reductions.text);
  return refuted;
}

bool proof_make(const Puzzle *puzzle, const ProofRequest *request, const Deadline *deadline,
                Capture files[PROOF_FILE_COUNT], Error *error) {
  if (claim_type_for(puzzle->frontend->problem) == NULL) {
    return FAIL(error, ERROR_INPUT, "--proof does not apply to %s", puzzle->frontend->name);
  }
  Problem problem = {0};
  puzzle->frontend->lower(puzzle, &problem);
  claim_restate(&problem);
  bool made = prove(puzzle, &problem, request, deadline, files, error);
  problem_free(&problem);
  for (ProofFile file = 0; made && file < PROOF_FILE_COUNT; file++) {
    made = files[file].size < SOURCE_MAX_BYTES ||
           FAIL(error, ERROR_FAILURE, "%s would pass the limit of %zu bytes", proof_file_name(file),
                SOURCE_MAX_BYTES);
  }
  return made;
}
