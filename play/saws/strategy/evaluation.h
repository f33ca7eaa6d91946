// The evaluation network turns features into the lead in coins that they are worth. It has one
// hidden layer.
#pragma once

#include "play/saws/strategy/features.h"

#include <stdio.h>

enum { HIDDEN_UNITS = 48 };

typedef struct {
  float input[FEATURE_COUNT][HIDDEN_UNITS];
  float bias[HIDDEN_UNITS];
  float output[HIDDEN_UNITS];
} EvaluationNetwork;

enum {
  EVALUATION_WEIGHTS = sizeof(EvaluationNetwork) / sizeof(float),
  EVALUATION_WEIGHT_SCALE = 1000
};

// A network as it is stored: its members in order, times the scale.
typedef struct {
  int16_t scaled[EVALUATION_WEIGHTS];
} StoredWeights;

// The weights that the bot plays with.
extern const StoredWeights trained_weights;

void evaluation_load(EvaluationNetwork *network, const StoredWeights *weights);

// Writes the source file that defines trained_weights as this network.
void evaluation_write_source(const EvaluationNetwork *network, FILE *out);

// Also leaves each hidden unit's activation in `hidden`.
float evaluation_value(const EvaluationNetwork *network, const Features *features,
                       float hidden[HIDDEN_UNITS]);
