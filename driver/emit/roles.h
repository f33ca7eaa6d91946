// The part of a header that says what each auxiliary variable of a CNF stands for.
#pragma once

#include "driver/emit/built.h"

// Writes nothing unless the model is a CNF that is emitted without presolve. It needs an origin.
void roles_write(const BuiltModel *model, FILE *out);
