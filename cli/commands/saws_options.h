// What `play saws`, `serve saws` and `arena` share.
#pragma once

#include "base/output.h"
#include "cli/options.h"
#include "play/saws/bot.h"

extern const Option option_saws_port, option_time_scale, option_strategy;

// How the bot plays: --strategy, --backend, or else `backend`, and --encoding.
bool saws_setup_from_arguments(const Arguments *arguments, const char *backend, BotSetup *setup,
                               Error *error);

// Opens the file of --record. Without that option, the stream is NULL.
bool saws_record_open(const Arguments *arguments, Output *record, Error *error);

// Keeps the record of a match that has `begun`, even if it then failed. Returns `succeeded`, unless
// the record cannot be written.
bool saws_record_close(Output *record, bool begun, bool succeeded, Error *error);
