// A player at the other end of a WebSocket.
#pragma once

#include "base/process.h"
#include "play/saws/match.h"
#include "play/saws/net/websocket.h"

// Takes over the link and, unless it is NULL, the bot's process, which ends with the player.
Player *remote_player_new(WebSocket *link, const Process *process);

typedef struct {
  const char *tokens[SAWS_SIDES]; // NULL admits anyone to that side
  double patience;                // seconds to wait for all; 0 is no limit
  FILE *log;                      // hears of those turned away; may be NULL
} Lobby;

// Gives each empty seat of the match to a bot that connects to the listener.
bool remote_fill_seats(const Lobby *lobby, int listener, Match *match, Error *error);
