// One loop: listen until a farm has come or the game is over, answer, and listen again.
#include "play/centaur/client.h"

#include "base/interrupt.h"
#include "base/output.h"
#include "driver/solve.h"
#include "frontends/centaur/centaur.h"
#include "play/centaur/inbox.h"
#include "play/socket.h"

#include <string.h>
#include <unistd.h>

typedef struct {
  const FarmClient *client;
  int socket;
  Inbox inbox;
  size_t shown;     // of the inbox's text
  int32_t answered; // farms
  Source farm;      // the last block, as text
  int32_t round;    // that block's
} Game;

// A peer's text must not steer the terminal, so control characters and bad bytes become '?'.
static void write_lines(Span text, const char *margin, FILE *out) {
  Span line;
  while (span_take_line(&text, &line)) {
    line = span_trim(line);
    if (span_size(line) == 0) {
      continue;
    }
    fputs(margin, out);
    while (line.begin < line.end) {
      const size_t size = span_character_size(line);
      const uint8_t lead = (uint8_t)line.begin[0];
      const bool unsafe = size == 0 || (lead < ' ' && lead != '\t') || lead == 0x7f ||
                          (lead == 0xc2 && (uint8_t)line.begin[1] < 0xa0);
      fwrite(unsafe ? "?" : line.begin, 1, unsafe ? 1 : size, out);
      line.begin += MAX(size, 1);
    }
    fputc('\n', out);
  }
}

// Unless `all`, a line that may go on is held back.
static void show_text(Game *game, bool all) {
  const Span text = inbox_text(&game->inbox);
  Span fresh = {text.begin + MIN(game->shown, span_size(text)), text.end};
  while (!all && fresh.end > fresh.begin && fresh.end[-1] != '\n') {
    fresh.end--;
  }
  if (game->client->progress) {
    write_lines(fresh, "  | ", game->client->progress);
  }
  game->shown = (size_t)(fresh.end - text.begin);
}

static void record(const Game *game, const char *bytes, size_t size) {
  if (game->client->record) {
    fwrite(bytes, 1, size, game->client->record);
  }
}

// A connection that is gone is noticed by the next wait, after what the service last said.
static bool send_line(const Game *game, const char *line, Error *error) {
  const Deadline deadline = deadline_in(game->client->settings.time_limit, interrupt_deadline());
  record(game, line, strlen(line));
  return socket_send(game->socket, line, strlen(line), &deadline) != SOCKET_LATE ||
         FAIL(error, ERROR_FAILURE, "the service takes no more input");
}

static bool has_flag(const Game *game) {
  return game->answered > 0 && !game->inbox.block_begun && span_size(inbox_flag(&game->inbox)) > 0;
}

static bool is_refused(const Game *game) {
  return game->answered > 0 && inbox_has_refusal(&game->inbox);
}

static bool all_answered(const Game *game) {
  return game->answered >= game->client->rounds && !game->inbox.block_begun;
}

// Receives until there is something to act on. `status` says why if there is not.
static bool listen_to_service(Game *game, SocketStatus *status, Error *error) {
  const Deadline deadline = deadline_in(game->client->settings.time_limit, interrupt_deadline());
  *status = SOCKET_DONE;
  while (*status == SOCKET_DONE && !inbox_has_farm(&game->inbox) && !is_refused(game) &&
         !(all_answered(game) && has_flag(game))) {
    char bytes[1 << 16];
    size_t size = 0;
    *status = deadline_passed(&deadline)
                  ? SOCKET_LATE
                  : socket_receive(game->socket, bytes, sizeof bytes, &size, &deadline);
    record(game, bytes, size);
    if (!inbox_add(&game->inbox, (Span){bytes, bytes + size}, error)) {
      return false;
    }
    show_text(game, false);
  }
  show_text(game, true);
  return true;
}

static void take_farm_in_hand(Game *game) {
  const Span block = inbox_block(&game->inbox);
  source_free(&game->farm);
  game->farm = source_from_bytes("the farm", block.begin, span_size(block));
  game->round = game->answered + 1;
}

static bool send_answer(Game *game, const Puzzle *puzzle, const Result *result, double started,
                        Error *error) {
  if (result->failure.kind != ERROR_NONE && !result_has_answer(result)) {
    *error = result->failure;
    return false;
  }
  if (!result_has_answer(result)) {
    return FAIL(error, ERROR_FAILURE, "%s",
                interrupt_received()               ? "interrupted"
                : result->status == STATUS_UNKNOWN ? "no answer was found within the time limit"
                                                   : "three barriers cannot split this farm");
  }
  Capture line;
  capture_open(&line);
  centaur_frontend.print(puzzle, &result->answer, false, line.stream);
  capture_close(&line);
  const bool sent = send_line(game, line.text, error);
  FILE *progress = game->client->progress;
  if (sent && progress) {
    fprintf(progress, "round %d: ", game->round);
    centaur_frontend.describe(puzzle, progress);
    fprintf(progress, ", %.1f ms: %s", 1000 * (clock_seconds() - started), line.text);
  }
  memory_free(line.text);
  return sent;
}

static bool answer_farm(Game *game, Error *error) {
  const double started = clock_seconds();
  take_farm_in_hand(game);
  inbox_drop_farm(&game->inbox);
  game->shown = 0;
  Puzzle *puzzle = puzzle_parse(&centaur_frontend, &game->farm, &(PuzzleOptions){0}, error);
  if (!puzzle) {
    error->kind = ERROR_FAILURE; // the service's fault, and not the user's
    return false;
  }
  Result result = {0};
  const Deadline deadline = deadline_in(game->client->settings.time_limit, interrupt_deadline());
  const bool answered =
      solve_puzzle(puzzle, &game->client->settings, &deadline, NULL, &result, error) &&
      send_answer(game, puzzle, &result, started, error);
  game->answered += answered;
  result_free(&result);
  puzzle_free(puzzle);
  return answered;
}

static Span without_prompts(Span text) {
  while (span_take_text(&text, ">")) {
  }
  return span_trim(text);
}

static Span last_line(Span text) {
  text = span_trim(text);
  const char *newline = memrchr(text.begin, '\n', span_size(text));
  return (Span){newline ? newline + 1 : text.begin, text.end};
}

static bool fail_for_lack_of_farm(Game *game, SocketStatus status, Error *error) {
  const char *what = interrupt_received()      ? "interrupted"
                     : status == SOCKET_CLOSED ? "the service closed the connection"
                                               : "the service was silent for the whole time limit";
  if (game->inbox.block_begun) {
    take_farm_in_hand(game);
    return FAIL(error, ERROR_FAILURE, "%s in the middle of a farm", what);
  }
  const Span said = without_prompts(last_line(inbox_text(&game->inbox)));
  return FAIL(error, ERROR_FAILURE, "%s after %d of %d farms%s%s", what, game->answered,
              game->client->rounds, span_size(said) > 0 ? "; it last said " : "",
              span_size(said) > 0 ? span_quote(said).text : "");
}

static bool conclude(Game *game, SocketStatus status, Error *error) {
  if (is_refused(game)) {
    return FAIL(error, ERROR_FAILURE, "the service says that the solution is incorrect");
  }
  const Span text = without_prompts(inbox_text(&game->inbox));
  const bool closing_text = all_answered(game) && !interrupt_received() && span_size(text) > 0;
  if (!has_flag(game) && !closing_text) {
    return fail_for_lack_of_farm(game, status, error);
  }
  write_lines(has_flag(game) ? inbox_flag(&game->inbox) : text, "", game->client->out);
  return true;
}

static bool play_rounds(Game *game, Error *error) {
  char *greeting = text_format("%s\n", game->client->greeting);
  bool going = send_line(game, greeting, error);
  memory_free(greeting);
  SocketStatus status = SOCKET_DONE;
  while (going && listen_to_service(game, &status, error)) {
    if (!inbox_has_farm(&game->inbox) || is_refused(game)) {
      return conclude(game, status, error);
    }
    going = answer_farm(game, error);
  }
  return false;
}

// A name that no file has yet.
static char *new_save_path(int32_t round) {
  char *path = text_format("centaur-round-%d.txt", round);
  for (int32_t copy = 2; access(path, F_OK) == 0; copy++) {
    memory_free(path);
    path = text_format("centaur-round-%d-%d.txt", round, copy);
  }
  return path;
}

// Adds to the error's message where the farm is, or why it is not.
static void save_farm(const Game *game, Error *error) {
  char *path = game->client->save_path ? text_format("%s", game->client->save_path)
                                       : new_save_path(game->round);
  Output output;
  Error trouble;
  bool saved = output_open(&output, path, &trouble);
  if (saved) {
    write_lines(source_span(&game->farm), "", output.stream);
    saved = output_close(&output, true, &trouble);
  }
  const Error cause = *error;
  error_set(error, cause.kind, "round %d: %s; the farm %s %s", game->round, cause.message,
            saved ? "is saved in" : "cannot be saved:", saved ? path : trouble.message);
  memory_free(path);
}

bool farm_client_play(const FarmClient *client, int socket, Error *error) {
  Game game = {.client = client, .socket = socket};
  const bool won = play_rounds(&game, error);
  if (!won && game.round > 0) {
    save_farm(&game, error);
  }
  source_free(&game.farm);
  inbox_free(&game.inbox);
  return won;
}
