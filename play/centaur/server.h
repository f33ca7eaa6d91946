// A practice farm service.
#pragma once

#include "base/error.h"
#include "base/random.h"

#include <stdio.h>

#define SERVER_MOST_LINE 4096

typedef struct {
  int32_t rounds;
  double time_limit; // seconds a round; 0 is none
  const char *flag;
  Random random; // moves on, so that each game has farms of its own
} FarmServer;

// Plays one game on a connected socket. False, with the reason, if the client earns no flag.
bool farm_server_host(FarmServer *server, int socket, Error *error);
