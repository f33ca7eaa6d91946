// The comments at the top of an emitted model, which are all that `decode` needs. They run from
// "gridc model VERSION" to the checksum. A line is a field, "key: value", or else is for people.
// docs/internals/file-formats.md defines the fields.
#pragma once

#include "driver/emit/built.h"
#include "formats/model/scan.h"
#include "frontends/frontend.h"

#define HEADER_MARK "gridc model "
#define HEADER_VERSION 2 // the newest; a header that needs nothing of it says 1

// Where a header's `optimum` is not known. COST_INFINITE is that the puzzle has no answer.
#define OPTIMUM_UNKNOWN (-1)

// What a model asks, in costs.
typedef struct {
  Cost at_most; // or COST_INFINITE
  Cost limit;   // the lesser of that and the puzzle's own
  Cost offset;
  Cost optimum;
} ModelClaim;

typedef struct {
  const Puzzle *puzzle;
  const PuzzleOptions *options;
  const BuiltModel *model; // with an origin
  ModelClaim claim;
  bool refuted; // presolve found that nothing is within the limit
  bool shuffled;
} HeaderContent;

typedef struct {
  char *text; // the lines, without comment marks; release with memory_free()
  size_t size;
  uint32_t fields_checksum;
  int64_t fields_size;
} HeaderText;

// Its last field, the checksum, is right only once it is sealed.
HeaderText header_text(const HeaderContent *content);

// Returns the end of the text, from the first byte that may have changed.
Span header_seal(HeaderText *header, uint32_t body_checksum);

// The entries of a field that may span several lines. Copy it to walk through them.
typedef struct {
  Span lines;
  const char *key;
  Span words;
} HeaderList;

// A header as it was read. The lists point into the model file.
typedef struct {
  const Format *format;
  const Frontend *frontend;
  Source puzzle;
  PuzzleOptions options;
  Scale scale;
  ModelClaim claim;
  Assist assist;
  int64_t variable_count;
  HeaderList forced, variables, auxiliary;
  bool edited; // the checksum does not match
} Header;

// Fails with ERROR_INPUT. Free the header even after a failure.
bool header_read(Header *header, const Source *model, Error *error);
void header_free(Header *header);

// The next entry, "LABEL=ITEM" or one word that is both; false at the end.
bool header_take_entry(HeaderList *list, Span *label, Span *item);

// Adds a field's line to a checksum.
uint32_t header_sum_field(uint32_t checksum, Span line);
