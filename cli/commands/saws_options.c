#include "cli/commands/saws_options.h"

#include <string.h>

const Option option_saws_port = {
    .name = "port",
    .kind = OPTION_INTEGER,
    .value_name = "PORT",
    .fallback = "8887",
    .most = UINT16_MAX,
    .help = "the match's port; with 0, a server takes a free one",
};
const Option option_time_scale = {
    .name = "time-scale",
    .kind = OPTION_NUMBER,
    .value_name = "FACTOR",
    .fallback = "1",
    .most = 1e6,
    .help = "multiplies the game's limits on time; 0 lifts them",
};
const Option option_strategy = {
    .name = "strategy",
    .kind = OPTION_TEXT,
    .value_name = "NAME",
    .fallback = "race",
    .choice = strategy_name_at,
    .help = "race plays against the rival; plain lets the backend alone pick coin and route",
};

bool saws_setup_from_arguments(const Arguments *arguments, const char *backend, BotSetup *setup,
                               Error *error) {
  Settings settings = settings_default();
  const char *given = arguments_text(arguments, &option_backend);
  settings.encoding = arguments_text(arguments, &option_encoding);
  settings.backend = given && strcmp(given, "auto") != 0 ? given
                     : settings.encoding                 ? NULL
                                                         : backend;
  settings.assist = ASSIST_NONE;
  const char *strategy = arguments_text(arguments, &option_strategy);
  const Choices strategies = choices_of(strategy_name_at);
  size_t index;
  if (!choices_find(&strategies, "strategy", strategy, &index, error)) {
    return false;
  }
  setup->strategy = (StrategyKind)index;
  return plan_for_solving(&setup->plan, &settings, &reach_type, error);
}

bool saws_record_open(const Arguments *arguments, Output *record, Error *error) {
  const char *path = arguments_text(arguments, &option_record);
  *record = (Output){0};
  return !path || output_open(record, path, error);
}

bool saws_record_close(Output *record, bool begun, bool succeeded, Error *error) {
  const bool kept = !record->stream || output_close(record, begun, succeeded ? error : &(Error){0});
  return succeeded && kept;
}
