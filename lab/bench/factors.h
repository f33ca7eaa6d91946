// The options of bench that take several values, each a factor of the matrix.
#pragma once

#include "driver/task.h"
#include "lab/bench/request.h"

// Among searches, cards and amos: the choice that `solve` makes by itself.
#define FACTOR_DEFAULT "default"

// That of the option which takes its values.
const char *factor_name(Factor factor);

// The names in a factor's table; NULL past its end. Encodings are those of `driver`.
const char *factor_name_at(Factor factor, const ProblemDriver *driver, size_t index);

// What each factor takes for one driver: the values given, with `all` spelt out, or else the
// default, which may be none. Refuses a name that no puzzle knows.
bool factors_read(CommandLine values[FACTOR_COUNT], const CampaignRequest *request,
                  const ProblemDriver *driver, Error *error);
