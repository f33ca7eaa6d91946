// A bot as a command line names it: built in, a folder laid out for the game's own tool, or a
// command with {port} and {token}.
#pragma once

#include "driver/plan.h"
#include "play/saws/match.h"

typedef struct {
  const char *name; // as it was typed; not owned
  enum { ENTRANT_BUILTIN, ENTRANT_FOLDER, ENTRANT_COMMAND } kind;
  size_t builtin;
  const Plan *plan;  // for the built-in bot
  bool shows_output; // a process writes to our standard error
} Entrant;

// Works out what the name means, and builds a folder's bot.
bool entrant_prepare(Entrant *entrant, const char *name, const Plan *plan, bool shows_output,
                     Error *error);

// Seats the bot in the match. A process is started, and must connect on a loopback port.
bool entrant_seat(const Entrant *entrant, Match *match, int32_t side, Error *error);
