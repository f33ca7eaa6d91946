// A manifest is six lines of a key and a value, in a fixed order, and then one reduction a line.
#include "driver/proof/manifest.h"

#include "base/output.h"

#include <inttypes.h>
#include <string.h>

static const char *const file_names[PROOF_FILE_COUNT] = {
    [PROOF_CLAIM] = "claim.cnf", [PROOF_LEMMAS] = "proof.drat", [PROOF_MANIFEST] = "manifest.txt"};

const char *proof_file_name(size_t file) {
  return file < PROOF_FILE_COUNT ? file_names[file] : NULL;
}

char *proof_file_path(const char *folder, ProofFile file) {
  const bool has_slash = folder[0] != '\0' && folder[strlen(folder) - 1] == '/';
  return text_format("%s%s%s", folder, has_slash ? "" : "/", file_names[file]);
}

void manifest_write(const Manifest *manifest, FILE *out) {
  fprintf(out, PROOF_MARK " %d\npuzzle %.*s\nproblem %s\n", manifest->version,
          (int)span_size(manifest->puzzle), manifest->puzzle.begin, manifest->problem.hex);
  if (manifest->bound == COST_INFINITE) {
    fputs("refutes any\n", out);
  } else {
    fprintf(out, "refutes %" PRI_COST "\n", manifest->bound);
  }
  fprintf(out, "%s %s\n%s %s\n", file_names[PROOF_CLAIM], manifest->claim.hex,
          file_names[PROOF_LEMMAS], manifest->lemmas.hex);
  fwrite(manifest->reductions.begin, 1, span_size(manifest->reductions), out);
}

static bool take_value(const Source *source, Span *rest, const char *key, Span *value,
                       Error *error) {
  const char *at = rest->begin;
  Span line;
  if (!span_take_line(rest, &line) || !span_starts_with(line, key) || !span_take_text(&line, key) ||
      !span_take_word(&line, value) || span_size(span_trim(line)) > 0) {
    return REJECT_AT(source, at, error, "expected \"%s\" and one value", key);
  }
  return true;
}

static bool take_digest(const Source *source, Span *rest, const char *key, Digest *digest,
                        Error *error) {
  Span value;
  if (!take_value(source, rest, key, &value, error)) {
    return false;
  }
  if (span_size(value) != sizeof digest->hex - 1) {
    return REJECT_AT(source, value.begin, error, "expected a SHA-256 digest");
  }
  *digest = (Digest){{0}};
  memcpy(digest->hex, value.begin, span_size(value));
  return true;
}

static bool is_integer(Span text, int64_t *value) {
  return span_take_integer(&text, value) && span_size(text) == 0;
}

static bool take_version(const Source *source, Span *rest, int32_t *taken, Error *error) {
  Span value;
  int64_t version;
  if (!take_value(source, rest, PROOF_MARK, &value, error)) {
    return false;
  }
  if (!is_integer(value, &version) || version < 1) {
    return REJECT_AT(source, value.begin, error, "%s is no version", span_quote(value).text);
  }
  *taken = (int32_t)MIN(version, PROOF_VERSION);
  return version <= PROOF_VERSION ||
         FAIL_AT(source, value.begin, error,
                 "this proof has version %" PRId64 ", and this gridc reads up to version %d: use a "
                 "newer one",
                 version, PROOF_VERSION);
}

static bool take_bound(const Source *source, Span *rest, Cost *bound, Error *error) {
  Span value;
  int64_t number = COST_INFINITE;
  if (!take_value(source, rest, "refutes", &value, error)) {
    return false;
  }
  if (!span_equals(value, "any") &&
      (!is_integer(value, &number) || number < -1 || number >= COST_INFINITE)) {
    return REJECT_AT(source, value.begin, error, "expected a bound of -1 or more, or \"any\"");
  }
  *bound = number;
  return true;
}

bool manifest_read(const Source *source, Manifest *manifest, Error *error) {
  Span *rest = &manifest->reductions;
  *rest = source_span(source);
  return take_version(source, rest, &manifest->version, error) &&
         take_value(source, rest, "puzzle", &manifest->puzzle, error) &&
         take_digest(source, rest, "problem", &manifest->problem, error) &&
         take_bound(source, rest, &manifest->bound, error) &&
         take_digest(source, rest, file_names[PROOF_CLAIM], &manifest->claim, error) &&
         take_digest(source, rest, file_names[PROOF_LEMMAS], &manifest->lemmas, error);
}
