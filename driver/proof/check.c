// The checker rebuilds the claim from the puzzle and the manifest's reductions, and verifies the
// lemmas against that. The digests only tell damage and foreign proofs apart from wrong ones:
// soundness does not rest on them.
#include "driver/proof/manifest.h"
#include "driver/proof/proof.h"
#include "driver/proof/rup.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool check_origin(const Source *source, const Manifest *manifest, const Puzzle *puzzle,
                         const Problem *problem, Error *error) {
  if (!span_equals(manifest->puzzle, puzzle->frontend->name) ||
      claim_type_for(problem->type) == NULL) {
    return REJECT_AT(source, manifest->puzzle.begin, error,
                     "this proof is for another puzzle: %s, not %s",
                     span_quote(manifest->puzzle).text, puzzle->frontend->name);
  }
  return (manifest->version == claim_version(problem) &&
          strcmp(manifest->problem.hex, claim_fingerprint(problem).hex) == 0) ||
         FAIL(error, ERROR_INVALID,
              "%s: this proof is for another puzzle, or for this one with other options",
              source->name);
}

static bool check_digest(const Source *source, const Digest *digest, Error *error) {
  return strcmp(digest->hex, digest_of(source_span(source)).hex) == 0 ||
         FAIL(error, ERROR_INVALID, "%s was changed or damaged: its digest is not the manifest's",
              source->name);
}

static bool take_expected(Span *rest, int64_t expected) {
  int64_t value;
  return span_take_integer(rest, &value) && value == expected;
}

// Other checkers read the file, so it must be what was rebuilt.
static bool check_claim_file(const Source *source, const ProofClaim *claim, Error *error) {
  Span rest = source_span(source), comment;
  while (span_starts_with(rest, "c")) {
    span_take_line(&rest, &comment);
  }
  bool same = span_take_text(&rest, "p cnf") && take_expected(&rest, claim->sink.variable_count) &&
              take_expected(&rest, claim->sink.clause_count);
  for (int32_t i = 0; same && i < claim->literals.count; i++) {
    same = take_expected(&rest, claim->literals.at[i]);
  }
  return (same && span_size(span_trim(rest)) == 0) ||
         REJECT_AT(source, rest.begin, error,
                   "from here on, this is not the encoding of what the reductions leave");
}

static bool check_files(const Source *files, const Puzzle *puzzle, Cost *lower_bound,
                        Error *error) {
  const Source *source = &files[PROOF_MANIFEST];
  Manifest manifest;
  if (!manifest_read(source, &manifest, error)) {
    return false;
  }
  Problem problem = {0};
  ProofClaim claim = {0};
  puzzle->frontend->lower(puzzle, &problem);
  claim_restate(&problem);
  const bool holds = check_origin(source, &manifest, puzzle, &problem, error) &&
                     check_digest(&files[PROOF_CLAIM], &manifest.claim, error) &&
                     check_digest(&files[PROOF_LEMMAS], &manifest.lemmas, error) &&
                     claim_build(&claim, &problem, manifest.bound,
                                 (Reductions){source, manifest.reductions}, NULL, error) &&
                     check_claim_file(&files[PROOF_CLAIM], &claim, error) &&
                     rup_check(&claim, &files[PROOF_LEMMAS], error);
  if (holds) {
    *lower_bound = manifest.bound >= problem.limit ? COST_INFINITE : manifest.bound + 1;
  }
  claim_free(&claim);
  problem_free(&problem);
  return holds;
}

static bool read_file(Source *source, const char *path, ProofFile file, Error *error) {
  if (!source_read_bytes(source, path, error)) {
    return false;
  }
  // Binary DRAT that starts with the empty clause would pass for UTF-16.
  source->binary = file == PROOF_LEMMAS && source->bytes[0] == 'a';
  if (!source->binary) {
    source_clean(source);
  }
  return true;
}

bool proof_check(const char *folder, const Puzzle *puzzle, Cost *lower_bound, Error *error) {
  struct stat status;
  const int code = stat(folder, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
  if (code != 0) {
    return FAIL(error, ERROR_INPUT, "cannot read the proof in %s: %s", folder, strerror(code));
  }
  char *paths[PROOF_FILE_COUNT];
  Source files[PROOF_FILE_COUNT] = {0};
  bool holds = true;
  for (ProofFile file = 0; file < PROOF_FILE_COUNT; file++) {
    paths[file] = proof_file_path(folder, file);
    holds = holds && read_file(&files[file], paths[file], file, error);
  }
  if (!holds && error->kind == ERROR_INPUT) {
    error->kind = ERROR_INVALID;
    error_prefix(error, "the proof is incomplete");
  }
  holds = holds && check_files(files, puzzle, lower_bound, error);
  for (ProofFile file = 0; file < PROOF_FILE_COUNT; file++) {
    source_free(&files[file]);
    memory_free(paths[file]);
  }
  return holds;
}
