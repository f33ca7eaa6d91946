// Plays one match as a client of the match generator, or of `gridc serve saws`.
#pragma once

#include "play/saws/bot.h"
#include "play/saws/budget.h"
#include "play/saws/chronicle.h"
#include "play/saws/net/websocket.h"

typedef struct {
  // Set by the caller, with the rest zeroed.
  const BotSetup *setup;
  TimeBudget budget; // its scale
  double patience;   // seconds to wait for a message; 0 is no limit
  FILE *record;      // or NULL

  Timetable *timetable; // NULL until the match has begun
  Bot bot;
  Chronicle chronicle;
  Frame frame;
  double replied_at; // on the clock
  Move move;         // the last one sent
  // Moves that the next message did not show: in all, and in the run that goes on since a tick.
  int32_t ignored, ignored_run, ignored_since;
} Client;

// Answers messages until the server closes the connection, which is how a match ends.
bool client_play(Client *client, WebSocket *link, Error *error);

// Takes in one message, and returns the reply or NULL. Release with memory_free().
char *client_answer(Client *client, Span text, Error *error);

void client_free(Client *client);

// For a match that has begun.
json_t *client_to_json(const Client *client);
void client_print(const Client *client, FILE *out);
