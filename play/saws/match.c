// Players are asked one after the other, so that neither is timed while the other computes.
#include "play/saws/match.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "play/saws/net/protocol.h"

void match_init(Match *match, int64_t seed, double time_scale, const char *const names[SAWS_SIDES],
                FILE *record) {
  *match = (Match){.seed = seed, .time_scale = time_scale, .game = game_start(seed)};
  match->timetable = timetable_new(match->game.floor);
  chronicle_open(&match->chronicle, record, names, match->game.floor, &seed);
}

void match_free(Match *match) {
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    if (match->players[side]) {
      match->players[side]->release(match->players[side]);
    }
  }
  memory_free(match->timetable);
}

static void enforce_limits(Conduct *conduct, double time_scale, int32_t tick) {
  if (conduct->late >= MAX_LATE_REPLIES) {
    error_set(&conduct->fault, ERROR_FAILURE, "%d late replies%s%s", conduct->late,
              conduct->bad_reply.kind == ERROR_NONE ? "" : "; ", conduct->bad_reply.message);
  } else if (time_scale > 0 && conduct->seconds >= MATCH_SECONDS * time_scale) {
    error_set(&conduct->fault, ERROR_FAILURE, "its replies took more than %g s in all",
              MATCH_SECONDS * time_scale);
  } else if (tick >= MATCH_MAX_TICKS) {
    error_set(&conduct->fault, ERROR_FAILURE, "a match lasts at most %d ticks", MATCH_MAX_TICKS);
  }
}

// Leaves the previous step in place if the reply is late.
static void take_turn(Match *match, int32_t side, Step *step) {
  Player *player = match->players[side];
  Conduct *conduct = &match->conduct[side];
  const int32_t tick = match->game.frame.tick;
  const double scale = player->timed ? match->time_scale : 0;
  const Deadline deadline =
      deadline_in((tick < 0 ? INITIAL_SECONDS : UPDATE_SECONDS) * scale, interrupt_deadline());
  const double begun = clock_seconds();
  Step reply = {0};
  Error cause = {0};
  const TurnStatus status = player->take_turn(player, match, side, &deadline, &reply, &cause);
  const double seconds = status == TURN_LATE ? 0 : clock_seconds() - begun;
  conduct->replies++;
  conduct->late += status == TURN_LATE && !interrupt_received();
  conduct->seconds += seconds;
  conduct->slowest = MAX(conduct->slowest, tick < 0 ? 0 : seconds);
  if (status == TURN_LATE && cause.kind != ERROR_NONE && conduct->bad_reply.kind == ERROR_NONE) {
    conduct->bad_reply = cause;
    error_prefix(&conduct->bad_reply, "its reply to message %d", tick + 1);
  }
  if (status == TURN_FORFEIT) {
    conduct->fault = cause;
  } else {
    enforce_limits(conduct, scale, tick);
  }
  if (conduct->fault.kind != ERROR_NONE) {
    error_prefix(&conduct->fault, "disqualified in tick %d", tick + 1);
    *step = (Step){0};
  } else if (status == TURN_TAKEN && tick >= 0) {
    *step = reply;
  }
}

bool match_play(Match *match, Error *error) {
  SawsGame *game = &match->game;
  Step steps[SAWS_SIDES] = {0};
  while (game->winner == NO_WINNER && !interrupt_received()) {
    for (int32_t side = 0; side < SAWS_SIDES; side++) {
      if (match->conduct[side].fault.kind == ERROR_NONE) {
        take_turn(match, side, &steps[side]);
      }
    }
    game_advance(game, steps);
    chronicle_add(&match->chronicle, &game->frame, NULL);
  }
  chronicle_close(&match->chronicle, game->winner);
  return game->winner != NO_WINNER || FAIL(error, ERROR_FAILURE, "interrupted");
}

static json_t *error_to_json(const Error *error) {
  return error->kind == ERROR_NONE ? NULL : json_string(error->message);
}

json_t *match_to_json(const Match *match) {
  json_t *result = chronicle_to_json(&match->chronicle), *replies = json_array();
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    const Conduct *conduct = &match->conduct[side];
    json_array_append_new(replies, json_pack("{s:f,s:f,s:i,s:o?,s:o?}", "seconds", conduct->seconds,
                                             "slowest", conduct->slowest, "late", conduct->late,
                                             "fault", error_to_json(&conduct->fault), "bad_reply",
                                             error_to_json(&conduct->bad_reply)));
  }
  json_object_set_new(result, "seed", json_integer(match->seed));
  json_object_set_new(result, "replies", replies);
  return result;
}

void match_print(const Match *match, FILE *out) {
  fprintf(out, "seed %lld: ", (long long)match->seed);
  chronicle_print(&match->chronicle, out);
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    const Conduct *conduct = &match->conduct[side];
    const Error *remark = conduct->fault.kind != ERROR_NONE ? &conduct->fault : &conduct->bad_reply;
    fprintf(out, "  %s (side %d) replied in %.2f s in all, %.1f ms at most, %d late%s%s\n",
            match->chronicle.names[side], side, conduct->seconds, conduct->slowest * 1000,
            conduct->late, remark->kind != ERROR_NONE ? "; " : "", remark->message);
  }
}
