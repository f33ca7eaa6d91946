// The match generator's INITIAL and UPDATE messages, read from JSON into plain structs.
#pragma once

#include "frontends/saws/rules.h"

enum {
  SAWS_MAX_COINS = SAWS_TILES,
  SAWS_MAX_SAWS = 2048, // a match reaches this many at tick 22,506
  SAWS_MAX_TICK = 1000000000,
  SAWS_MAX_MESSAGE = 1U << 20, // bytes
};

typedef struct {
  Point at; // a unit that fell may lie just off the board
  int32_t points, lives;
} SawsUnit;

typedef struct {
  bool initial;           // INITIAL rather than UPDATE
  int32_t uid;            // the message shows the state after tick uid - 1
  int32_t bot_index;      // of an INITIAL: 0 or 1, and 0 if it does not say
  bool floor[SAWS_TILES]; // of an INITIAL; an UPDATE leaves these two as they were
  SawsUnit you, opponent;
  int32_t coin_count, saw_count;
  Point coins[SAWS_MAX_COINS]; // on the board
  Saw saws[SAWS_MAX_SAWS];     // on the board, and not heading off it
} SawsMessage;

// Reads the message at the front of `rest`, which is part of the source, and consumes it. Fails
// with ERROR_INPUT, the place and the cause; the message is then partly overwritten.
bool saws_message_take(const Source *source, Span *rest, SawsMessage *message, Error *error);

// The same for bytes that hold one message and nothing else. Errors call them `name`.
bool saws_message_parse(const char *name, const char *bytes, size_t size, SawsMessage *message,
                        Error *error);
