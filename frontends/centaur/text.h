// Farms as text: the line `centaur WxH`, then the barriers that stand or rows of hex digits.
#pragma once

#include "base/source.h"
#include "frontends/centaur/farm.h"
#include "frontends/notes.h"

typedef enum { TEXT_HEX, TEXT_PAIRS } TextForm;

bool text_recognise(const Source *source);
bool text_read(const Source *source, Farm *farm, TextForm *form, Notes *notes, Error *error);
void text_write(const Farm *farm, TextForm form, FILE *out);
