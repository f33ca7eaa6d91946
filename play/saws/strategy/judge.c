// Hidden units are rectified sums of the measures.
#include "play/saws/strategy/judge.h"

#include <string.h>

void judge_load(Judge *judge, const JudgeWeights *weights) {
  float values[JUDGE_WEIGHTS];
  for (int32_t i = 0; i < JUDGE_WEIGHTS; i++) {
    values[i] = (float)weights->scaled[i] / JUDGE_WEIGHT_SCALE;
  }
  memcpy(judge, values, sizeof values);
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
