// Markers are sought only in what is new, and a little before it, so a block costs linear time.
#include "play/centaur/inbox.h"

#include "base/memory.h"
#include "frontends/centaur/block.h"
#include "play/centaur/protocol.h"

#include <ctype.h>
#include <string.h>

// More than any marker's line.
enum { OVERLAP = 256 };

static Span slice(const Inbox *inbox, size_t begin, size_t end) {
  return inbox->bytes ? (Span){inbox->bytes + begin, inbox->bytes + end} : span_of("");
}

static void scan(Inbox *inbox) {
  size_t from = inbox->scanned > OVERLAP ? inbox->scanned - OVERLAP : 0;
  inbox->scanned = inbox->size;
  if (!inbox->block_begun) {
    const char *marker = span_find(slice(inbox, from, inbox->size), BLOCK_BEGIN);
    if (!marker) {
      return;
    }
    while (marker > inbox->bytes && (marker[-1] == '-' || marker[-1] == ' ')) {
      marker--;
    }
    inbox->block_begun = true;
    inbox->block_begin = (size_t)(marker - inbox->bytes);
  }
  from = MAX(from, inbox->block_begin);
  const size_t size = block_size(slice(inbox, from, inbox->size));
  inbox->block_end = size > 0 ? from + size : 0;
}

bool inbox_add(Inbox *inbox, Span bytes, Error *error) {
  if (span_size(inbox_text(inbox)) > INBOX_MOST_TEXT) {
    return FAIL(error, ERROR_FAILURE, "the service sent more than %zu MB of text and no farm",
                INBOX_MOST_TEXT >> 20);
  }
  if (inbox->size + span_size(bytes) > INBOX_MOST_BLOCK) {
    return FAIL(error, ERROR_FAILURE, "the service sent a farm of more than %zu MB",
                INBOX_MOST_BLOCK >> 20);
  }
  RESERVE(char, inbox->bytes, inbox->capacity, MAX(inbox->size + span_size(bytes), 1));
  memcpy(inbox->bytes + inbox->size, bytes.begin, span_size(bytes));
  inbox->size += span_size(bytes);
  if (!inbox_has_farm(inbox)) {
    scan(inbox);
  }
  return true;
}

Span inbox_text(const Inbox *inbox) {
  return slice(inbox, 0, inbox->block_begun ? inbox->block_begin : inbox->size);
}

Span inbox_block(const Inbox *inbox) {
  return slice(inbox, span_size(inbox_text(inbox)),
               inbox_has_farm(inbox) ? inbox->block_end : inbox->size);
}

void inbox_drop_farm(Inbox *inbox) {
  const size_t left = inbox->size - inbox->block_end;
  memmove(inbox->bytes, inbox->bytes + inbox->block_end, left);
  *inbox = (Inbox){.bytes = inbox->bytes, .size = left, .capacity = inbox->capacity};
  scan(inbox);
}

void inbox_free(Inbox *inbox) {
  memory_free(inbox->bytes);
  *inbox = (Inbox){0};
}

bool inbox_has_refusal(const Inbox *inbox) {
  // From its second letter, as it may start a sentence.
  return span_find(inbox_text(inbox), &SERVICE_REFUSAL[1]) != NULL;
}

Span inbox_flag(const Inbox *inbox) {
  const Span text = inbox_text(inbox);
  const char *word = text.begin, *brace = NULL; // the flag so far
  for (const char *at = text.begin; at < text.end; at++) {
    const int symbol = (unsigned char)*at;
    if (symbol == '}' && brace) {
      return (Span){word, at + 1};
    }
    if (symbol == '{' && !brace && at > word) {
      brace = at;
    } else if (brace ? !isprint(symbol) : !isalnum(symbol) && symbol != '_') {
      word = at + 1;
      brace = NULL;
    }
  }
  return (Span){text.end, text.end};
}
