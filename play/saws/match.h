// Plays one match between two players, under the generator's limits on time.
#pragma once

#include "base/deadline.h"
#include "play/saws/chronicle.h"
#include "play/saws/referee.h"
#include "play/saws/strategy/timetable.h"

typedef struct Match Match;

typedef enum { TURN_TAKEN, TURN_LATE, TURN_FORFEIT } TurnStatus;

typedef struct Player Player;
struct Player {
  bool timed; // a built-in bot is not, so that its matches are repeatable
  // Shows the player the game and waits for its step. A forfeit comes with an error, and so does a
  // reply that is late because it was faulty.
  TurnStatus (*take_turn)(Player *player, const Match *match, int32_t side,
                          const Deadline *deadline, Step *step, Error *error);
  void (*release)(Player *player);
};

// How a player has kept to the limits.
typedef struct {
  int32_t replies, late;
  double seconds, slowest; // of the replies that were not late; the slowest to an UPDATE
  Error bad_reply;         // what was wrong with the first that was faulty, if one was
  Error fault;             // why it was disqualified, if it was
} Conduct;

struct Match {
  int64_t seed;
  double time_scale; // multiplies the limits; 0 lifts them
  SawsGame game;
  Timetable *timetable; // shared by built-in players
  Player *players[SAWS_SIDES];
  Conduct conduct[SAWS_SIDES];
  Chronicle chronicle;
};

// The names must outlive the match. `record` may be NULL. Players are seated by the caller.
void match_init(Match *match, int64_t seed, double time_scale, const char *const names[SAWS_SIDES],
                FILE *record);

// Plays to the end; fails only if interrupted.
bool match_play(Match *match, Error *error);

// Releases the players too. The chronicle and the conduct stay valid.
void match_free(Match *match);

json_t *match_to_json(const Match *match);
void match_print(const Match *match, FILE *out);
