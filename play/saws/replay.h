// Turns the record of a match into a web page.
#pragma once

#include "base/source.h"

#include <stdio.h>

// Writes one self-contained HTML page. Fails with ERROR_INPUT, before writing anything, unless the
// source is a record; one that was cut short after a whole line will do.
bool replay_write_html(const Source *record, FILE *out, Error *error);
