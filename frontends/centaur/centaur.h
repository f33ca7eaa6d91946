// The centaur farm puzzle. An answer's items are passages.
#pragma once

#include "frontends/frontend.h"

extern const Frontend centaur_frontend;
