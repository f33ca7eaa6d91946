// Turns an outlook into the lead in coins that it is worth: a network with one hidden layer.
#pragma once

#include "play/saws/strategy/outlook.h"

#include <stdio.h>

enum { JUDGE_UNITS = 48 };

typedef struct {
  float input[OUTLOOK_MEASURES][JUDGE_UNITS];
  float bias[JUDGE_UNITS];
  float output[JUDGE_UNITS];
} Judge;

enum { JUDGE_WEIGHTS = sizeof(Judge) / sizeof(float), JUDGE_WEIGHT_SCALE = 1000 };

// A judge as it is stored: its members in order, times the scale.
typedef struct {
  int16_t scaled[JUDGE_WEIGHTS];
} JudgeWeights;

// The weights that the bot plays with.
extern const JudgeWeights trained_weights;

void judge_load(Judge *judge, const JudgeWeights *weights);

// Writes the source file that defines trained_weights as this judge.
void judge_write_source(const Judge *judge, FILE *out);

// Also leaves each hidden unit's activation in `hidden`.
float judge_value(const Judge *judge, const Outlook *outlook, float hidden[JUDGE_UNITS]);
