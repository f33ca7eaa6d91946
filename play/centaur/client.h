// A client of the farm service. It relies on the blocks' markers alone, and shows all other text.
#pragma once

#include "driver/plan.h"

#include <stdio.h>

typedef struct {
  Settings settings;     // the time limit holds for each wait and for each solve
  const char *greeting;  // the line that starts the game
  int32_t rounds;        // a service that ends sooner, and with no flag, has failed
  const char *save_path; // for the farm in hand when a round fails; NULL makes up a new name
  FILE *out;             // takes the flag, or else the closing text
  FILE *progress;        // may be NULL
  FILE *record;          // takes every byte received and sent; may be NULL
} FarmClient;

// Plays on a connected socket until the service ends the game.
bool farm_client_play(const FarmClient *client, int socket, Error *error);
