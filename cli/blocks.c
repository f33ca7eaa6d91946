#include "cli/blocks.h"

#include "base/compression.h"
#include "base/deadline.h"
#include "base/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16 };
static const char input_name[] = "<stdin>";

static size_t whole_block(BlockReader *reader) {
  const Frontend *frontend;
  for (size_t i = 0; reader->size > 0 && (frontend = frontend_at(i)); i++) {
    const Span bytes = {reader->bytes, reader->bytes + reader->size};
    const size_t size = frontend->block_size ? frontend->block_size(bytes) : 0;
    if (size > 0) {
      reader->frontend = frontend;
      return size;
    }
  }
  return 0;
}

// Reads until the sender pauses or the bytes have doubled, so that searching them stays linear.
static bool read_more(BlockReader *reader, Error *error) {
  const size_t enough = 2 * reader->size;
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  do {
    if (!source_size_is_allowed(input_name, reader->size, error)) {
      return false;
    }
    RESERVE(char, reader->bytes, reader->capacity, reader->size + CHUNK_BYTES);
    const ssize_t got = read(STDIN_FILENO, reader->bytes + reader->size, CHUNK_BYTES);
    if (got < 0 && errno != EINTR) {
      return FAIL(error, ERROR_INPUT, "%s: %s", input_name, strerror(errno));
    }
    reader->size += (size_t)MAX(got, 0);
    reader->ended = got == 0 || interrupt_received();
  } while (!reader->ended && reader->size < enough &&
           poll(&input, 1, (int)(reader->size >> 18)) > 0);
  return true;
}

// Compressed input is read to its end, and its blocks are taken from what it holds.
static bool unpack(BlockReader *reader, Error *error) {
  while (!reader->ended) {
    if (!read_more(reader, error)) {
      return false;
    }
  }
  Source all = {.name = input_name, .bytes = reader->bytes, .size = reader->size};
  const bool unpacked = compression_unpack(&all, error);
  *reader = (BlockReader){all.bytes, all.size, all.size, .ended = true};
  return unpacked;
}

bool blocks_next(BlockReader *reader, Source *source, Error *error) {
  if (reader->ended && reader->size == 0) {
    return false;
  }
  size_t size;
  while ((size = whole_block(reader)) == 0 && !reader->ended) {
    if (!read_more(reader, error)) {
      return false;
    }
    const Span start = {reader->bytes, reader->bytes + reader->size};
    if (!reader->frontend && compression_is_packed(start) && !unpack(reader, error)) {
      return false;
    }
  }
  const bool is_rest = size == 0;
  size = is_rest ? reader->size : size;
  *source = source_from_bytes(input_name, reader->bytes, size);
  reader->size -= size;
  memmove(reader->bytes, reader->bytes + size, reader->size);
  // What follows the last block is the sender's closing words, unless a block was begun in it.
  if (is_rest && reader->frontend && !reader->frontend->recognise(source)) {
    source_free(source);
    return false;
  }
  return true;
}

void blocks_free(BlockReader *reader) {
  memory_free(reader->bytes);
}
