#include "frontends/table/lines.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool span_has(Span text, char byte) {
  return memchr(text.begin, byte, span_size(text)) != NULL;
}

Span span_unquoted(Span text) {
  const bool quoted = span_size(text) >= 2 && (*text.begin == '"' || *text.begin == '\'') &&
                      text.end[-1] == *text.begin;
  return quoted ? (Span){text.begin + 1, text.end - 1} : text;
}

static bool is_punctuation(char byte) {
  return byte == ' ' || byte == '\t' || byte == ',' || byte == ';' || byte == '[' || byte == ']' ||
         byte == '"' || byte == '\'';
}

bool line_take_token(Span *rest, Span *token) {
  while (rest->begin < rest->end && is_punctuation(*rest->begin)) {
    rest->begin++;
  }
  token->begin = rest->begin;
  while (rest->begin < rest->end && !is_punctuation(*rest->begin)) {
    rest->begin++;
  }
  token->end = rest->begin;
  return span_size(*token) > 0;
}

static bool is_word(Span token, const char *word) {
  return span_size(token) == strlen(word) && strncasecmp(token.begin, word, strlen(word)) == 0;
}

// Takes at most `most` characters of the set.
static bool take_some(Span *rest, const char *set, size_t most) {
  const char *const begin = rest->begin;
  while (most-- > 0 && rest->begin < rest->end && is_one_of(*rest->begin, set)) {
    rest->begin++;
  }
  return rest->begin > begin;
}

static bool take_digits(Span *rest) {
  return take_some(rest, "0123456789", SIZE_MAX);
}

bool token_is_number(Span token) {
  Span rest = token;
  take_some(&rest, "+-", 1);
  bool number = take_digits(&rest);
  if (take_some(&rest, ".", 1)) {
    number |= take_digits(&rest);
  }
  if (take_some(&rest, "eE", 1)) {
    take_some(&rest, "+-", 1);
    number &= take_digits(&rest);
  }
  return (number && span_size(rest) == 0) || is_word(token, "true") || is_word(token, "false");
}

bool line_is_void(Span line) {
  take_some(&line, " \t,;\"", SIZE_MAX);
  return line.begin == line.end;
}

typedef struct {
  size_t tokens, sound_tokens; // a sound one has no strangers
  size_t symbols, strangers;
  size_t strange_digits, strange_letters;
  bool has_word; // two characters together, one of them a stranger
} LineTally;

static LineTally tally(const CellTable *table, Span line) {
  LineTally sum = {0};
  for (Span token, digits; line_take_token(&line, &token); sum.tokens++) {
    const size_t symbols = sum.symbols, strangers = sum.strangers;
    digits = token;
    take_digits(&digits);
    if (table->rules->numbers && span_size(digits) > 0 && token_is_number(token)) {
      token.end = token.begin;
      sum.symbols++;
    }
    for (const char *at = token.begin; at < token.end; at++) {
      const uint8_t byte = (uint8_t)*at;
      const bool stranger = !table->is_symbol[byte] && !byte_continues_character(*at);
      sum.symbols += table->is_symbol[byte];
      sum.strangers += stranger;
      sum.strange_digits += stranger && isdigit(byte);
      sum.strange_letters += stranger && isalpha(byte);
    }
    sum.sound_tokens += sum.strangers == strangers;
    sum.has_word |=
        sum.strangers > strangers && sum.symbols + sum.strangers > symbols + strangers + 1;
  }
  return sum;
}

bool line_is_comment(const CellTable *table, Span line) {
  line = span_trim(line);
  line.begin += span_starts_with(line, "\"");
  if (!span_starts_with(line, "# ") && !span_starts_with(line, "//")) {
    return false;
  }
  const LineTally sum = tally(table, line);
  return sum.has_word || (sum.strangers > 0 && sum.strange_digits == sum.strangers);
}

bool line_has_text(const CellTable *table, Span line) {
  const LineTally sum = tally(table, line);
  if (sum.strangers == sum.strange_digits) { // among letters, numbers alone give a size or a date
    return !table->rules->numbers && sum.strangers > 0 && sum.symbols == 0 &&
           !span_find(line, ",,") && !span_find(line, "[[");
  }
  // Symbols among other marks are a row, as when an editor turns three dots into one character.
  return sum.has_word && (sum.strange_letters + sum.strange_digits > 0 || sum.symbols == 0) &&
         !span_find(line, "[[");
}

int32_t line_cell_count(Span line, char separator) {
  int32_t count = 0;
  if (separator != ' ' && (!separator || (!span_has(line, '"') && !span_has(line, '\'')))) {
    for (const char *at = line.begin; at < line.end; at++) {
      count += separator ? *at == separator : !byte_continues_character(*at);
    }
    return count + (separator != 0);
  }
  TableRow rest = {line, .separator = separator};
  for (CellText cell; cell_table_take_cell(&rest, &cell);) {
    count++;
  }
  return count;
}

bool line_is_row(const CellTable *table, Span line) {
  const Span cells = table->style.separator ? line : span_unquoted(span_trim(line));
  return line_cell_count(cells, table->style.separator) == table->width &&
         tally(table, line).strangers == 0;
}

// What programs write for a value that they lack.
static bool is_missing_value(Span text) {
  static const char *const words[] = {"nan", "na", "n/a", "#n/a", "null", "none", "inf"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
    if (is_word(text, words[i])) {
      return true;
    }
  }
  return false;
}

static bool could_be_plain_row(const CellTable *table, Span line) {
  const LineTally sum = tally(table, line);
  const bool shows_empty = !table->pads && !table->rules->numbers && table->rules->empty != ' ' &&
                           span_has(line, table->rules->empty);
  const bool fits = line_cell_count(line, 0) == table->width;
  return sum.symbols > sum.strangers || (fits && (shows_empty || table->rules->is_below_title)) ||
         (table->pads && sum.sound_tokens > (size_t)span_has(line, '#'));
}

bool line_could_be_row(const CellTable *table, Span line) {
  const char separator = table->style.separator;
  if (table->style.form == TABLE_PLAIN) {
    return could_be_plain_row(table, span_trim(line));
  }
  if (table->style.form != TABLE_SPLIT) {
    const LineTally sum = tally(table, line);
    return span_starts_with(span_trim(line), "[") &&
           (sum.symbols > sum.strangers || span_has(line, ','));
  }
  int32_t count = 0, filled = 0, sound = 0;
  TableRow rest = {line, .separator = separator};
  for (CellText cell; cell_table_take_cell(&rest, &cell); count++) {
    const LineTally sum = tally(table, cell.text);
    filled += sum.tokens > 0;
    sound += (sum.tokens == 1 && sum.strangers == 0) || is_missing_value(cell.text);
  }
  const LineTally all = tally(table, line);
  // Any sentence splits at its spaces, so there one cell alone proves nothing.
  const bool fits = count == table->width || table->pads;
  return 2 * sound > filled || (fits && all.symbols > all.strangers && !table->rules->numbers) ||
         (fits && sound > 0 && (separator != ' ' || 2 * sound == filled));
}

bool row_counts_from(TableRow row, char first) {
  int32_t count = 0;
  for (CellText cell; row.separator && cell_table_take_cell(&row, &cell); count++) {
    int64_t value = 0;
    if (first == 'A') {
      for (size_t i = 0; i < 3 && take_some(&cell.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1); i++) {
        value = 26 * value + (cell.text.begin[-1] - 'A' + 1);
      }
    } else if (!span_take_integer(&cell.text, &value)) {
      return false;
    }
    if (span_size(cell.text) > 0 || value != count + (first != '0')) {
      return false;
    }
  }
  return count > 1;
}
