#include "formats/model/words.h"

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
    if (*slot >> 32 == hash) {
      const Span other = table->words[word_in(*slot)];
      if (span_size(other) == span_size(word) &&
          memcmp(other.begin, word.begin, span_size(word)) == 0) {
        return slot;
      }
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

static bool continues_number(char byte) {
  return byte == '.' || byte == 'e' || byte == 'E';
}

bool span_take_real(Span *rest, double *value) {
  Span after = *rest;
  int64_t whole = 0;
  if (span_take_integer(&after, &whole) &&
      (after.begin == after.end || !continues_number(*after.begin))) {
    *rest = after;
    *value = (double)whole;
    return true;
  }
  // strtod() gets digits and an exponent alone, as its decimal point is the locale's.
  enum { MOST_DIGITS = 60 };
  char copy[MOST_DIGITS + 24];
  size_t size = 0;
  int64_t exponent = 0, stated = 0;
  after = (Span){span_trim(*rest).begin, rest->end};
  const bool negative = span_starts_with(after, "-");
  after.begin += negative || span_starts_with(after, "+");
  for (bool in_fraction = false; after.begin < after.end; after.begin++) {
    if (*after.begin == '.' && !in_fraction) {
      in_fraction = true;
    } else if (*after.begin < '0' || *after.begin > '9') {
      break;
    } else if (size < MOST_DIGITS) {
      copy[size++] = *after.begin;
      exponent -= in_fraction;
    } else {
      exponent += !in_fraction;
    }
  }
  if (span_size(after) > 1 && is_one_of(*after.begin, "eE") &&
      is_one_of(after.begin[1], "+-0123456789")) {
    Span power = {after.begin + 1, after.end};
    after = span_take_integer(&power, &stated) ? power : after;
  }
  snprintf(copy + size, sizeof copy - size, "e%lld", (long long)exponent + stated);
  const double number = strtod(copy, NULL);
  if (size == 0 || !isfinite(number)) {
    return false;
  }
  *rest = after;
  *value = negative ? -number : number;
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
