// gridc serve centaur
#include "base/interrupt.h"
#include "cli/options.h"
#include "play/centaur/server.h"
#include "play/socket.h"

#include <inttypes.h>
#include <unistd.h>

static const Option option_port = {
    .name = "port",
    .kind = OPTION_INTEGER,
    .value_name = "PORT",
    .fallback = "4000",
    .most = UINT16_MAX,
    .help = "the port to listen on; 0 takes a free one",
};
static const Option option_rounds = {
    .name = "rounds",
    .kind = OPTION_INTEGER,
    .value_name = "N",
    .fallback = "100",
    .least = 1,
    .most = 1000000,
    .help = "the farms in a game",
};
static const Option option_round_limit = {
    .name = "time-limit",
    .kind = OPTION_NUMBER,
    .value_name = "SECONDS",
    .fallback = "30",
    .most = 1e9,
    .help = "how long an answer may take; 0 is no limit",
};
static const Option option_games = {
    .name = "games",
    .kind = OPTION_INTEGER,
    .value_name = "N",
    .fallback = "0",
    .most = INT32_MAX,
    .help = "stop after this many clients; 0 goes on until interrupted",
};
static const Option option_flag = {
    .name = "flag",
    .kind = OPTION_TEXT,
    .value_name = "TEXT",
    .fallback = "FCSC{practice}",
    .help = "what a winner is told",
};

static bool host_games(const Arguments *arguments, int listener, Error *error) {
  FarmServer server = {
      .rounds = (int32_t)arguments_integer(arguments, &option_rounds),
      .time_limit = arguments_number(arguments, &option_round_limit),
      .flag = arguments_text(arguments, &option_flag),
      .random = {(uint64_t)arguments_integer(arguments, &option_seed)},
  };
  const int64_t games = arguments_integer(arguments, &option_games);
  for (int64_t game = 1; (games == 0 || game <= games) && !interrupt_received(); game++) {
    Error trouble;
    const int socket = socket_accept(listener, interrupt_deadline(), &trouble);
    if (socket < 0) {
      return interrupt_received() || FAIL(error, trouble.kind, "%s", trouble.message);
    }
    const bool won = farm_server_host(&server, socket, &trouble);
    close(socket);
    if (!arguments_has(arguments, &option_quiet)) {
      fprintf(stderr, "game %" PRId64 ": %s\n", game, won ? "won" : trouble.message);
    }
  }
  return true;
}

static ExitCode run(const Arguments *arguments, Error *error) {
  const char *host = arguments_text(arguments, &option_host);
  uint16_t port = (uint16_t)arguments_integer(arguments, &option_port);
  const int listener = socket_listen(host, &port, error);
  if (listener < 0) {
    return exit_for(error);
  }
  interrupt_catch();
  printf("listening on %s:%u\n", host, port);
  fflush(stdout);
  const bool served = host_games(arguments, listener, error);
  close(listener);
  return served ? EXIT_OK : exit_for(error);
}

const Command serve_centaur_command = {
    .name = "serve centaur",
    .operands = "",
    .summary = "run a practice farm service",
    .details = "Prints the address that it listens on, then plays one client at a time, with the "
               "original service's pictures, markers and answers.",
    .example = "gridc serve centaur --port 4000 --rounds 10",
    .option_groups =
        OPTION_GROUPS(OPTIONS(&option_host, &option_port, &option_rounds, &option_round_limit,
                              &option_games, &option_flag, &option_seed, &option_quiet)),
    .run = run,
};
