// Each process gets a listening port to itself, so that many matches can run at once.
#include "play/saws/entrant.h"

#include "base/interrupt.h"
#include "base/output.h"
#include "play/saws/builtin.h"
#include "play/saws/net/remote.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUILD_SCRIPT ".scripts/build.sh"
#define RUN_SCRIPT ".scripts/run.sh"
#define CONNECT_SECONDS 10.0 // as in the generator
#define GLANCE_SECONDS 0.05

static bool folder_has(const char *folder, const char *file) {
  char *path = text_format("%s/%s", folder, file);
  const bool found = access(path, R_OK) == 0;
  memory_free(path);
  return found;
}

static bool start(const Entrant *entrant, const char *command, uint16_t port, const char *token,
                  Process *process, Error *error) {
  const int output = entrant->shows_output ? STDERR_FILENO : PROCESS_DISCARD;
  const ProcessSetup setup = {entrant->kind == ENTRANT_FOLDER ? entrant->bot : NULL,
                              .output = output, .errors = output};
  char *port_text = text_format("%u", port);
  CommandLine line = {0};
  bool started = command_line_split(&line, command, error);
  command_line_fill(&line, "{port}", port_text);
  command_line_fill(&line, "{token}", token);
  started = started && process_start(process, &line, &setup, error);
  command_line_free(&line);
  memory_free(port_text);
  return started;
}

static bool fail_for_exit(const Entrant *entrant, const char *what, const Process *process,
                          Error *error) {
  return FAIL(error, ERROR_FAILURE, "%s: %s (%s %d)%s", entrant_name(entrant), what,
              process->signal ? "signal" : "exit code",
              process->signal ? process->signal : process->exit_code,
              entrant->shows_output ? "" : "; --verbose shows its output");
}

static bool build(const Entrant *entrant, Error *error) {
  if (!folder_has(entrant->bot, RUN_SCRIPT)) {
    return FAIL(error, ERROR_INPUT, "%s is not a bot folder: it has no " RUN_SCRIPT, entrant->bot);
  }
  if (!folder_has(entrant->bot, BUILD_SCRIPT)) {
    return true;
  }
  Process process;
  if (!start(entrant, "bash " BUILD_SCRIPT, 0, "", &process, error)) {
    return false;
  }
  if (!process_wait(&process, interrupt_deadline())) {
    process_kill(&process);
  }
  return process.exit_code == 0 || fail_for_exit(entrant, BUILD_SCRIPT " failed", &process, error);
}

static bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool entrant_prepare(Entrant *entrant, const char *text, const BotSetup *setup, bool shows_output,
                     Error *error) {
  *entrant = (Entrant){.bot = text, .setup = setup, .shows_output = shows_output};
  if (!label_take(&entrant->bot, &entrant->label, error)) {
    return false;
  }
  const Choices builtins = choices_of(builtin_name_at);
  Error unknown;
  if (choices_find(&builtins, "bot", entrant->bot, &entrant->builtin, &unknown)) {
    return true;
  }
  if (is_folder(entrant->bot)) {
    entrant->kind = ENTRANT_FOLDER;
    return build(entrant, error);
  }
  entrant->kind = ENTRANT_COMMAND;
  return strstr(entrant->bot, "{port}") ||
         FAIL(error, ERROR_INPUT, "%s; or give a bot folder, or a command with {port}",
              unknown.message);
}

static WebSocket *await(const Entrant *entrant, int listener, Process *process,
                        const Deadline *deadline, Error *error) {
  for (;;) {
    const bool ended = process_ended(process);
    const Deadline glance = deadline_in(GLANCE_SECONDS, deadline);
    if (socket_wait(listener, POLLIN, &glance) || deadline_passed(deadline)) {
      break;
    }
    if (ended) {
      (void)fail_for_exit(entrant, "ended without connecting", process, error);
      return NULL;
    }
  }
  const char *const any_token[] = {NULL};
  const int socket = socket_accept(listener, deadline, error);
  WebSocket *link =
      socket < 0 ? NULL : websocket_as_server(socket, any_token, 1, &(size_t){0}, deadline, error);
  if (!link) {
    error_prefix(error, "%s", entrant_name(entrant));
  }
  return link;
}

static Player *launch(const Entrant *entrant, double time_scale, int32_t side, Error *error) {
  static const char *const tokens[SAWS_SIDES] = {"side0", "side1"};
  const char *command =
      entrant->kind == ENTRANT_FOLDER ? "bash " RUN_SCRIPT " {port} {token}" : entrant->bot;
  uint16_t port = 0;
  const int listener = socket_listen("127.0.0.1", &port, error);
  if (listener < 0) {
    return NULL;
  }
  Process process = {0};
  const Deadline deadline = deadline_in(CONNECT_SECONDS * time_scale, interrupt_deadline());
  WebSocket *link = start(entrant, command, port, tokens[side], &process, error)
                        ? await(entrant, listener, &process, &deadline, error)
                        : NULL;
  close(listener);
  if (!link) {
    process_kill(&process);
  }
  return link ? remote_player_new(link, &process) : NULL;
}

bool entrant_seat(const Entrant *entrant, Match *match, int32_t side, Error *error) {
  match->players[side] = entrant->kind == ENTRANT_BUILTIN
                             ? builtin_player_new(entrant->builtin, match, side, entrant->setup)
                             : launch(entrant, match->time_scale, side, error);
  return match->players[side] != NULL;
}
