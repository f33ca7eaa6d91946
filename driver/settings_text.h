// Parsers for the values of --assist and --at-most.
#pragma once

#include "driver/plan.h"

bool settings_set_assist(Settings *settings, const char *text, Error *error);
bool settings_set_question(Settings *settings, const char *text, Error *error);
