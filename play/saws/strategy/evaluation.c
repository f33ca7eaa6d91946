// Hidden units are rectified sums of the features.
#include "play/saws/strategy/evaluation.h"

#include <math.h>
#include <string.h>

void evaluation_load(EvaluationNetwork *network, const StoredWeights *weights) {
  float values[EVALUATION_WEIGHTS];
  for (int32_t i = 0; i < EVALUATION_WEIGHTS; i++) {
    values[i] = (float)weights->scaled[i] / EVALUATION_WEIGHT_SCALE;
  }
  memcpy(network, values, sizeof values);
}

void evaluation_write_source(const EvaluationNetwork *network, FILE *out) {
  enum { PER_LINE = HIDDEN_UNITS / 3 };
  float values[EVALUATION_WEIGHTS];
  memcpy(values, network, sizeof values);
  fputs("// Written by `gridc arena --train`.\n#include \"play/saws/strategy/evaluation.h\"\n\n"
        "// clang-format off\nconst StoredWeights trained_weights = {{",
        out);
  for (int32_t i = 0; i < EVALUATION_WEIGHTS; i++) {
    const float scaled = fmaxf(INT16_MIN, fminf(values[i] * EVALUATION_WEIGHT_SCALE, INT16_MAX));
    fprintf(out, "%s%ld,", i % PER_LINE == 0 ? "\n  " : " ", lrintf(scaled));
  }
  fputs("\n}};\n", out);
}

float evaluation_value(const EvaluationNetwork *network, const Features *features,
                       float hidden[HIDDEN_UNITS]) {
  float sums[HIDDEN_UNITS];
  memcpy(sums, network->bias, sizeof(sums));
  for (int32_t feature = 0; feature < FEATURE_COUNT; feature++) {
#pragma GCC unroll 12
    for (int32_t unit = 0; unit < HIDDEN_UNITS; unit++) {
      sums[unit] += features->at[feature] * network->input[feature][unit];
    }
  }
  for (int32_t unit = 0; unit < HIDDEN_UNITS; unit++) {
    hidden[unit] = sums[unit] > 0 ? sums[unit] : 0;
  }
  float value = 0;
  for (int32_t unit = 0; unit < HIDDEN_UNITS; unit++) {
    value += hidden[unit] * network->output[unit];
  }
  return value;
}
