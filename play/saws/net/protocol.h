// The messages of a match that frontends/saws/message.h does not read: the referee's as they are
// written, and the bot's replies both ways.
#pragma once

#include "play/saws/referee.h"

// The generator's limits on a bot's time, in seconds.
#define INITIAL_SECONDS 2.0
#define UPDATE_SECONDS 0.2
#define MATCH_SECONDS 15.0
enum { MAX_LATE_REPLIES = 8 };

// Ours alone: without diagonal moves every unit has starved long before.
enum { MATCH_MAX_TICKS = 20000 };

// The game as one side is told it, byte for byte as by the generator. Release with memory_free().
char *protocol_state(const SawsGame *game, int32_t side, const char *const names[SAWS_SIDES]);

// A reply with at most one command. Release with memory_free().
char *protocol_reply(int32_t uid, Move move);

typedef struct {
  int64_t uid;
  Step step;
} Reply;

bool protocol_read_reply(Span text, Reply *reply, Error *error);
