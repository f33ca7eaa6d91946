// Each round makes a farm, sends its picture, and judges one line by the puzzle's rules.
#include "play/centaur/server.h"

#include "base/interrupt.h"
#include "base/output.h"
#include "frontends/centaur/block.h"
#include "frontends/centaur/generate.h"
#include "frontends/centaur/notation.h"
#include "frontends/centaur/picture.h"
#include "play/centaur/protocol.h"
#include "play/socket.h"

#include <string.h>

#define PROMPT ">>> "

typedef struct {
  FarmServer *server;
  int socket;
  char received[SERVER_MOST_LINE];
  size_t received_size;
} Guest;

// The original's first sizes are known; the last is ours.
static int32_t side_in_round(int32_t round) {
  return round <= 5 ? 5 : round <= 10 ? 8 : round <= 90 ? 10 : 16;
}

static bool check_socket(SocketStatus status, Error *error) {
  return status == SOCKET_DONE || FAIL(error, ERROR_FAILURE, "%s",
                                       status == SOCKET_CLOSED ? "the client left"
                                       : interrupt_received()  ? "the service is stopping"
                                                               : "time is up");
}

// Takes the text over.
static bool say(const Guest *guest, char *text, Error *error) {
  const Deadline deadline = deadline_in(guest->server->time_limit, interrupt_deadline());
  const SocketStatus status = socket_send(guest->socket, text, strlen(text), &deadline);
  memory_free(text);
  return check_socket(status, error);
}

static bool hear_line(Guest *guest, Source *line, Error *error) {
  const Deadline deadline = deadline_in(guest->server->time_limit, interrupt_deadline());
  const char *newline;
  while (!(newline = memchr(guest->received, '\n', guest->received_size))) {
    const size_t room = sizeof guest->received - guest->received_size;
    if (room == 0) {
      return FAIL(error, ERROR_FAILURE, "a line is longer than %d bytes", SERVER_MOST_LINE);
    }
    size_t size = 0;
    char *end = guest->received + guest->received_size;
    if (!check_socket(socket_receive(guest->socket, end, room, &size, &deadline), error)) {
      return false;
    }
    guest->received_size += size;
  }
  const size_t size = (size_t)(newline + 1 - guest->received);
  *line = source_from_bytes("answer", guest->received, size);
  guest->received_size -= size;
  memmove(guest->received, newline + 1, guest->received_size);
  return true;
}

static bool show_farm(const Guest *guest, const Farm *farm, int32_t round, Error *error) {
  Capture picture, message;
  capture_open(&picture);
  const bool drawn = picture_write_png(farm, NULL, picture.stream, error);
  capture_close(&picture);
  capture_open(&message);
  fprintf(message.stream, "Farm %d of %d:\n", round, guest->server->rounds);
  block_write((Span){picture.text, picture.text + picture.size}, message.stream);
  fputs(PROMPT, message.stream);
  capture_close(&message);
  memory_free(picture.text);
  if (!drawn) {
    memory_free(message.text);
    return false;
  }
  return say(guest, message.text, error);
}

static bool judge_answer(Guest *guest, const Farm *farm, Error *error) {
  Source line;
  if (!hear_line(guest, &line, error)) {
    return false;
  }
  IntVec barriers = {0};
  const bool right = notation_read_answer(farm, &line, &barriers, error) &&
                     rules_check(farm, &(Rules){.barriers = SERVICE_BARRIERS}, &barriers, error);
  if (!right) {
    error_prefix(error, SERVICE_REFUSAL);
  }
  vec_free(&barriers);
  source_free(&line);
  return right;
}

static bool play_round(Guest *guest, int32_t round, Error *error) {
  const FarmRecipe recipe = farm_recipe(side_in_round(round), side_in_round(round));
  Farm farm;
  if (!farm_generate(&recipe, &guest->server->random, &farm, error)) {
    return false;
  }
  const bool passed = show_farm(guest, &farm, round, error) && judge_answer(guest, &farm, error);
  if (!passed) {
    error_prefix(error, "round %d", round);
  }
  farm_free(&farm);
  return passed;
}

bool farm_server_host(FarmServer *server, int socket, Error *error) {
  Guest guest = {.server = server, .socket = socket};
  Source greeting = {0};
  char *banner = text_format("gridc's practice farms: split each with three barriers.\n"
                             "Answer like [((1, 1), (0, 2)), ((3, 1), (4, 2)), ((3, 3), (4, 3))].\n"
                             "Send any line to start.\n" PROMPT);
  bool going = say(&guest, banner, error) && hear_line(&guest, &greeting, error);
  source_free(&greeting);
  for (int32_t round = 1; going && round <= server->rounds; round++) {
    going = play_round(&guest, round, error);
  }
  if (going) {
    return say(&guest, text_format("Every farm is split. Your flag: %s\n", server->flag), error);
  }
  Error ignored; // the client may be gone
  say(&guest, text_format("\nNo flag: %s\n", error->message), &ignored);
  return false;
}
