// Follows a match frame by frame: notes each life lost, and writes the match's record if asked to.
#pragma once

#include "play/saws/frame.h"

#include <jansson.h>

#define RECORD_FORMAT "gridc-saws-match"
enum { RECORD_VERSION = 1, RECORD_MAX_TICKS = 40000, CHRONICLE_MAX_LOSSES = 64 };

typedef struct {
  int32_t side, tick, lives;
  Point at;
  const char *cause; // "saw", "fall" or "starvation"
} Loss;

typedef struct {
  FILE *record; // or NULL
  const char *names[SAWS_SIDES];
  bool floor[SAWS_TILES];
  bool has_frame;
  Frame last;
  int32_t winner; // negative if unknown
  int32_t loss_count;
  Loss losses[CHRONICLE_MAX_LOSSES];
} Chronicle;

// The names must outlive the chronicle. `seed` is NULL if it is unknown.
void chronicle_open(Chronicle *chronicle, FILE *record, const char *const names[SAWS_SIDES],
                    const bool floor[SAWS_TILES], const int64_t *seed);

// The saws that a message showed. Without them, saws are taken to fly by the schedule.
typedef struct {
  const Saw *saws;
  int32_t count;
  bool surprising; // not as they were forecast, so they go into the record
} Sighting;

void chronicle_add(Chronicle *chronicle, const Frame *frame, const Sighting *sighting);
void chronicle_close(Chronicle *chronicle, int32_t winner);

// The outcome, as in the record's last line.
json_t *chronicle_to_json(const Chronicle *chronicle);

// The score, then a line for each loss.
void chronicle_print(const Chronicle *chronicle, FILE *out);
