// The one encoder from 0-1 programs to CNF.
#pragma once

#include "encoders/encoding.h"

// Writes the rows into an empty formula. Column c becomes variable c + 1, which stands for the
// column's item, and cost c, whose weight may be 0. The formula keeps nothing of the program.
void program_to_cnf(const Program *program, const EncodeOptions *options, Formula *formula);

// An encoding's to_cnf by way of its to_program.
void program_model_to_cnf(ProgramEncoder *to_program, const Problem *problem,
                          const EncodeOptions *options, Formula *formula);
