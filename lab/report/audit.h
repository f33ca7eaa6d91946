// What a reader must know before trusting a ranking. Each function writes one finding a line.
#pragma once

#include "lab/report/study.h"

// Answers that the checker refused, and runs whose claims cannot both hold. Returns their number.
int32_t audit_contradictions(const Study *study, FILE *out);

// Runs that are missing, naming at most `most` of them, runs that were given twice, and runs that
// never reached their solver.
void audit_gaps(const Study *study, int64_t most, FILE *out);
