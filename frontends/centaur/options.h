// The rules that --barriers and --centaurs set.
#pragma once

#include "frontends/centaur/rules.h"
#include "frontends/frontend.h"

extern const Option option_barriers, option_centaurs;

bool rules_from_options(const PuzzleOptions *options, const Farm *farm, Rules *rules, Error *error);
