// The three files of a proof, and the lines with which its manifest starts.
#pragma once

#include "driver/proof/claim.h"

enum { PROOF_VERSION = 2 }; // the newest

// The manifest starts with this, and the claim with a comment that does.
#define PROOF_MARK "gridc proof"

// In the order in which they are put in place.
typedef enum { PROOF_CLAIM, PROOF_LEMMAS, PROOF_MANIFEST, PROOF_FILE_COUNT } ProofFile;

// NULL past the last.
const char *proof_file_name(size_t file);

// A new string. Release with memory_free().
char *proof_file_path(const char *folder, ProofFile file);

typedef struct {
  int32_t version;
  Span puzzle; // the frontend's name
  Digest problem;
  Cost bound; // no solution costs this or less: from -1 to COST_INFINITE
  Digest claim, lemmas;
  Span reductions; // whole lines
} Manifest;

void manifest_write(const Manifest *manifest, FILE *out);

// The spans point into the source. Fails with ERROR_INVALID, or ERROR_INPUT for a newer version.
bool manifest_read(const Source *source, Manifest *manifest, Error *error);
