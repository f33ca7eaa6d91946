// A reply that missed its tick is skipped when it comes. One that cannot be read counts as late.
#include "play/saws/net/remote.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "play/saws/net/protocol.h"

#include <poll.h>

// Time for a bot to write its own logs once the socket has closed.
#define PARTING_SECONDS 1.0
#define PING_CHECK_SECONDS 0.05

typedef struct {
  Player player;
  WebSocket *link;
  Process process;
  int64_t last_uid; // of its last reply
} Remote;

static TurnStatus take_turn(Player *player, const Match *match, int32_t side,
                            const Deadline *deadline, Step *step, Error *error) {
  Remote *remote = CONTAINER_OF(player, Remote, player);
  char *state = protocol_state(&match->game, side, match->chronicle.names);
  WebSocketStatus status = websocket_send(remote->link, span_of(state), deadline);
  memory_free(state);
  const int32_t uid = match->game.frame.tick + 1;
  Span text;
  while (status == WEBSOCKET_DONE &&
         (status = websocket_receive(remote->link, &text, deadline, error)) == WEBSOCKET_DONE) {
    Reply reply;
    if (!protocol_read_reply(text, &reply, error)) {
      return TURN_LATE;
    }
    if (reply.uid == uid) {
      remote->last_uid = uid;
      *step = reply.step;
      return TURN_TAKEN;
    }
    if (reply.uid > uid || reply.uid <= remote->last_uid) {
      error_set(error, ERROR_INPUT, "\"__uid\" must be %d, not %lld", uid, (long long)reply.uid);
    }
    remote->last_uid = reply.uid;
    status = deadline_passed(deadline) ? WEBSOCKET_LATE : WEBSOCKET_DONE;
  }
  if (status == WEBSOCKET_CLOSED) {
    error_set(error, ERROR_FAILURE, "it closed the connection");
  }
  return status == WEBSOCKET_LATE ? TURN_LATE : TURN_FORFEIT;
}

static void release(Player *player) {
  Remote *remote = CONTAINER_OF(player, Remote, player);
  websocket_close(remote->link);
  const Deadline parting = deadline_in(PARTING_SECONDS, interrupt_deadline());
  if (remote->process.pid != 0 && !process_wait(&remote->process, &parting)) {
    process_kill(&remote->process);
  }
  memory_free(remote);
}

Player *remote_player_new(WebSocket *link, const Process *process) {
  Remote *remote = NEW(Remote, 1);
  remote->player = (Player){.timed = true, .take_turn = take_turn, .release = release};
  remote->link = link;
  remote->last_uid = -1;
  remote->process = process ? *process : (Process){0};
  return &remote->player;
}

// A bot that has its seat pings us meanwhile, and leaves if no pong comes.
static bool await_client(int listener, const Match *match, const Deadline *deadline) {
  while (!deadline_passed(deadline)) {
    for (int32_t side = 0; side < SAWS_SIDES; side++) {
      Player *player = match->players[side];
      if (player && player->take_turn == take_turn) {
        websocket_answer_pings(CONTAINER_OF(player, Remote, player)->link);
      }
    }
    const Deadline next_check = deadline_in(PING_CHECK_SECONDS, deadline);
    if (socket_wait(listener, POLLIN, &next_check)) {
      return true;
    }
  }
  return false;
}

bool remote_fill_seats(const Lobby *lobby, int listener, Match *match, Error *error) {
  const Deadline deadline = deadline_in(lobby->patience, interrupt_deadline());
  while (!match->players[0] || !match->players[1]) {
    const size_t first = match->players[0] != NULL;
    const size_t empty = match->players[0] || match->players[1] ? 1 : SAWS_SIDES;
    if (!await_client(listener, match, &deadline)) {
      return FAIL(error, ERROR_FAILURE, "no bot took side %zu %s", first,
                  interrupt_received() ? "before the interrupt" : "in time");
    }
    const int socket = socket_accept(listener, &deadline, error);
    if (socket < 0) {
      return false;
    }
    const Deadline greeting = deadline_in(INITIAL_SECONDS * match->time_scale, &deadline);
    Error refusal;
    size_t seat;
    WebSocket *link =
        websocket_as_server(socket, lobby->tokens + first, empty, &seat, &greeting, &refusal);
    if (link) {
      match->players[first + seat] = remote_player_new(link, NULL);
    } else if (lobby->log) {
      fprintf(lobby->log, "turned a client away: %s\n", refusal.message);
    }
  }
  return true;
}
