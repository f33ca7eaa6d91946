// What `play saws`, `serve saws` and `arena` share.
#pragma once

#include "base/output.h"
#include "cli/options.h"

extern const Option option_saws_port, option_time_scale;

// How the bot finds its routes: --backend, or else `backend`, and --encoding.
bool saws_plan_from_arguments(const Arguments *arguments, const char *backend, Plan *plan,
                              Error *error);

// Opens the file of --record. Without that option, the stream is NULL.
bool saws_record_open(const Arguments *arguments, Output *record, Error *error);

// Keeps the record of a match that has `begun`, even if it then failed. Returns `succeeded`, unless
// the record cannot be written.
bool saws_record_close(Output *record, bool begun, bool succeeded, Error *error);
