// Words and numbers in the files that solvers read and write.
#pragma once

#include "base/span.h"

#define NO_WORD (-1)

// Numbers distinct words from 0, in the order in which they were added. Zeroed means empty.
typedef struct {
  Span *words; // their text is not owned
  int32_t count;
  size_t capacity;
  uint64_t *slots; // a hash above a word's number + 1, or 0
  size_t slot_count;
} WordTable;

bool words_equal(Span a, Span b);
int32_t words_add(WordTable *table, Span word);
int32_t words_find(const WordTable *table, Span word); // or NO_WORD
void words_free(WordTable *table);

// As span_take_integer(), for a finite decimal number such as -1e-13.
bool span_take_real(Span *rest, double *value);

// A number for a message, with a decimal point in any locale.
Quoted real_text(double value);

// Whether the word is one of `choices`, in either case. They end with NULL.
bool word_among(Span word, const char *const *choices);
#define WORD_AMONG(word, ...) word_among(word, (const char *const[]){__VA_ARGS__, NULL})

// 7 for "7" and "x7"; 0 for what is no such label.
int64_t label_number(Span label);
