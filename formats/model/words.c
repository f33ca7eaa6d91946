#include "formats/model/words.h"

#include "base/decimal.h"
#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static uint32_t hash_of(Span word) {
  uint64_t hash = 0;
  for (const char *at = word.begin; at < word.end; at++) {
    hash = hash * 131 + (uint8_t)*at;
  }
  return (uint32_t)random_mix(hash);
}

bool words_equal(Span a, Span b) {
  return span_size(a) == span_size(b) && memcmp(a.begin, b.begin, span_size(a)) == 0;
}

static int32_t word_in(uint64_t slot) {
  return (int32_t)(uint32_t)slot - 1;
}

// The word's slot, or the empty one where it belongs.
static uint64_t *slot_for(const WordTable *table, Span word, uint32_t hash) {
  for (size_t i = hash;; i++) {
    uint64_t *const slot = &table->slots[i & (table->slot_count - 1)];
    if (*slot == 0) {
      return slot;
    }
    if (*slot >> 32 == hash && words_equal(table->words[word_in(*slot)], word)) {
      return slot;
    }
  }
}

static void grow(WordTable *table) {
  const size_t count = MAX(64, 2 * table->slot_count);
  uint64_t *const slots = NEW(uint64_t, count);
  for (size_t old = 0; old < table->slot_count; old++) {
    if (table->slots[old] != 0) {
      size_t i = table->slots[old] >> 32;
      while (slots[i & (count - 1)] != 0) {
        i++;
      }
      slots[i & (count - 1)] = table->slots[old];
    }
  }
  memory_free(table->slots);
  table->slots = slots;
  table->slot_count = count;
}

int32_t words_add(WordTable *table, Span word) {
  if (2 * (size_t)table->count >= table->slot_count) {
    grow(table);
  }
  const uint32_t hash = hash_of(word);
  uint64_t *const slot = slot_for(table, word, hash);
  if (*slot == 0) {
    RESERVE(Span, table->words, table->capacity, table->count + 1);
    table->words[table->count++] = word;
    *slot = (uint64_t)hash << 32 | (uint32_t)table->count;
  }
  return word_in(*slot);
}

int32_t words_find(const WordTable *table, Span word) {
  return table->count == 0 ? NO_WORD : word_in(*slot_for(table, word, hash_of(word)));
}

void words_free(WordTable *table) {
  memory_free(table->words);
  memory_free(table->slots);
  *table = (WordTable){0};
}

bool span_take_real(Span *rest, double *value) {
  Span after = *rest;
  Decimal number;
  if (!span_take_decimal(&after, &number) || !isfinite(decimal_to_double(number))) {
    return false;
  }
  *rest = after;
  *value = decimal_to_double(number);
  return true;
}

Quoted real_text(double value) {
  char local[32];
  Quoted text = {""};
  snprintf(local, sizeof local, "%.9g", value);
  for (size_t from = 0, to = 0; local[from]; from++) {
    if (is_one_of(local[from], "+-0123456789einfa")) {
      text.text[to++] = local[from];
    } else if (!strchr(text.text, '.')) {
      text.text[to++] = '.';
    }
  }
  return text;
}

bool word_among(Span word, const char *const *choices) {
  for (; *choices; choices++) {
    if (strlen(*choices) == span_size(word) && span_take_text(&word, *choices)) {
      return true;
    }
  }
  return false;
}

int64_t label_number(Span label) {
  int64_t number = 0;
  label.begin += span_starts_with(label, "x");
  return span_take_integer(&label, &number) && label.begin == label.end ? MAX(number, 0) : 0;
}
