// Hidden units are rectified sums of the measures.
#include "play/saws/strategy/judge.h"

#include <math.h>
#include <string.h>

void judge_load(Judge *judge, const JudgeWeights *weights) {
  float values[JUDGE_WEIGHTS];
  for (int32_t i = 0; i < JUDGE_WEIGHTS; i++) {
    values[i] = (float)weights->scaled[i] / JUDGE_WEIGHT_SCALE;
  }
  memcpy(judge, values, sizeof values);
}

void judge_write_source(const Judge *judge, FILE *out) {
  enum { PER_LINE = JUDGE_UNITS / 3 };
  float values[JUDGE_WEIGHTS];
  memcpy(values, judge, sizeof values);
  fputs("// Written by `gridc arena --train`.\n#include \"play/saws/strategy/judge.h\"\n\n"
        "// clang-format off\nconst JudgeWeights trained_weights = {{",
        out);
  for (int32_t i = 0; i < JUDGE_WEIGHTS; i++) {
    const float scaled = fmaxf(INT16_MIN, fminf(values[i] * JUDGE_WEIGHT_SCALE, INT16_MAX));
    fprintf(out, "%s%ld,", i % PER_LINE == 0 ? "\n  " : " ", lrintf(scaled));
  }
  fputs("\n}};\n", out);
}

float judge_value(const Judge *judge, const Outlook *outlook, float hidden[JUDGE_UNITS]) {
  float sums[JUDGE_UNITS];
  memcpy(sums, judge->bias, sizeof(sums));
  for (int32_t measure = 0; measure < OUTLOOK_MEASURES; measure++) {
#pragma GCC unroll 12
    for (int32_t unit = 0; unit < JUDGE_UNITS; unit++) {
      sums[unit] += outlook->measures[measure] * judge->input[measure][unit];
    }
  }
  for (int32_t unit = 0; unit < JUDGE_UNITS; unit++) {
    hidden[unit] = sums[unit] > 0 ? sums[unit] : 0;
  }
  float value = 0;
  for (int32_t unit = 0; unit < JUDGE_UNITS; unit++) {
    value += hidden[unit] * judge->output[unit];
  }
  return value;
}
