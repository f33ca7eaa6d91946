// A bot as a command line names it: built in, a folder laid out for the game's own tool, or a
// command with {port} and {token}. Each may come after `NAME=`.
#pragma once

#include "base/label.h"
#include "play/saws/bot.h"
#include "play/saws/match.h"

typedef struct {
  Label label;
  const char *bot; // as it was typed; not owned
  enum { ENTRANT_BUILTIN, ENTRANT_FOLDER, ENTRANT_COMMAND } kind;
  size_t builtin;
  const BotSetup *setup; // for the built-in bot
  bool shows_output;     // a process writes to our standard error
} Entrant;

// For tables and replays.
static inline const char *entrant_name(const Entrant *entrant) {
  return entrant->label.text[0] ? entrant->label.text : entrant->bot;
}

// Works out what the text means, and builds a folder's bot.
bool entrant_prepare(Entrant *entrant, const char *text, const BotSetup *setup, bool shows_output,
                     Error *error);

// Seats the bot in the match. A process is started, and must connect on a loopback port.
bool entrant_seat(const Entrant *entrant, Match *match, int32_t side, Error *error);
