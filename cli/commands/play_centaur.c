// gridc play centaur
#include "base/interrupt.h"
#include "base/output.h"
#include "cli/options.h"
#include "play/centaur/client.h"
#include "play/socket.h"

#include <unistd.h>

static const Option option_port = {
    .name = "port",
    .kind = OPTION_INTEGER,
    .value_name = "PORT",
    .fallback = "4000",
    .least = 1,
    .most = UINT16_MAX,
    .help = "the service's port",
};
static const Option option_token = {
    .name = "token",
    .kind = OPTION_TEXT,
    .value_name = "TEXT",
    .fallback = "START",
    .help = "the line that starts the game",
};
static const Option option_rounds = {
    .name = "rounds",
    .kind = OPTION_INTEGER,
    .value_name = "N",
    .fallback = "100",
    .least = 1,
    .most = INT32_MAX,
    .help = "a service that ends sooner without a flag has failed",
};
static const Option option_save = {
    .name = "save",
    .kind = OPTION_OUTPUT,
    .value_name = "FILE",
    .help = "where a failed round's farm goes, instead of centaur-round-N.txt",
};

static bool connect_and_play(const Arguments *arguments, const FarmClient *client, Error *error) {
  const Deadline deadline = deadline_in(client->settings.time_limit, interrupt_deadline());
  const int socket =
      socket_connect(arguments_text(arguments, &option_host),
                     (uint16_t)arguments_integer(arguments, &option_port), false, &deadline, error);
  if (socket < 0) {
    return false;
  }
  const bool won = farm_client_play(client, socket, error);
  close(socket);
  return won;
}

// The record of a lost game is kept too: that is when it is wanted.
static bool play_recorded(const Arguments *arguments, FarmClient *client, Error *error) {
  Output record;
  if (!output_open(&record, arguments_text(arguments, &option_record), error)) {
    return false;
  }
  client->record = record.stream;
  const bool won = connect_and_play(arguments, client, error);
  Error lesser;
  return output_close(&record, true, won ? error : &lesser) && won;
}

static ExitCode run(const Arguments *arguments, Error *error) {
  FarmClient client = {
      .greeting = arguments_text(arguments, &option_token),
      .rounds = (int32_t)arguments_integer(arguments, &option_rounds),
      .save_path = arguments_text(arguments, &option_save),
      .out = stdout,
      .progress = arguments_has(arguments, &option_quiet) ? NULL : stderr,
  };
  Plan plan; // bad settings are refused before the service's clock starts
  if (!settings_from_options(&arguments->given, &client.settings, error) ||
      !plan_for_solving(&plan, &client.settings, &graph_cut_type, error)) {
    return exit_for(error);
  }
  interrupt_catch();
  const bool won = arguments_has(arguments, &option_record)
                       ? play_recorded(arguments, &client, error)
                       : connect_and_play(arguments, &client, error);
  return won ? EXIT_OK : exit_for(error);
}

const Command play_centaur_command = {
    .name = "play centaur",
    .operands = "",
    .summary = "answer a farm service's rounds and print the flag",
    .details = "Progress and the service's own text go to standard error. The flag, or the closing "
               "text if it holds none, goes to standard output. When a round fails, its farm is "
               "saved for `gridc solve`. The time limit holds for each wait and for each solve.",
    .example = "gridc play centaur --host 127.0.0.1 --port 4000",
    .option_groups = OPTION_GROUPS(
        OPTIONS(&option_host, &option_port, &option_token, &option_rounds, &option_record,
                &option_save),
        OPTIONS(&option_backend, &option_solver, &option_search, &option_format), model_options,
        OPTIONS(&option_time_limit, &option_threads, &option_seed, &option_quiet)),
    .run = run,
};
