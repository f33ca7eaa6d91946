// Parsers for the values of --assist, --at-most and --at-least.
#pragma once

#include "driver/plan.h"

bool settings_set_assist(Settings *settings, const char *text, Error *error);
bool settings_set_question(Settings *settings, bool at_least, const char *text, Error *error);
bool settings_set_solutions(Settings *settings, const char *text, Error *error);
