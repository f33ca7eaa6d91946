// What the farm service has sent since its last farm: some text, and then perhaps the next block.
// Bytes may arrive split anywhere.
#pragma once

#include "base/error.h"
#include "base/span.h"

#define INBOX_MOST_TEXT ((size_t)1 << 20)
#define INBOX_MOST_BLOCK ((size_t)64 << 20)

// Zeroed means empty.
typedef struct {
  char *bytes;
  size_t size, capacity;
  size_t scanned; // for markers
  bool block_begun;
  size_t block_begin, block_end; // the end is 0 until it has come
} Inbox;

// Fails with ERROR_FAILURE once the text or the block passes its limit.
bool inbox_add(Inbox *inbox, Span bytes, Error *error);

// What stands before the block, and as much of the block as has come. Valid until the next change.
Span inbox_text(const Inbox *inbox);
Span inbox_block(const Inbox *inbox);

static inline bool inbox_has_farm(const Inbox *inbox) {
  return inbox->block_end > 0;
}

// Drops a whole block and the text before it.
void inbox_drop_farm(Inbox *inbox);
void inbox_free(Inbox *inbox);

// Whether the text says that an answer was wrong.
bool inbox_has_refusal(const Inbox *inbox);

// The text's flag, such as FCSC{...}; empty if it has none.
Span inbox_flag(const Inbox *inbox);
