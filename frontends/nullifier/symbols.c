#include "frontends/nullifier/symbols.h"

#include "base/memory.h"
#include "frontends/table/lines.h"
#include "frontends/table/moving_ai.h"

#include <ctype.h>
#include <string.h>

const Alphabet alphabet_letters = {.symbol = {'.', 'e', '#', 'n'}};

static bool can_be_symbol(char symbol) {
  return isgraph((unsigned char)symbol) && !strchr(",;[]{\"'`~", symbol);
}

bool alphabet_parse(Alphabet *alphabet, const char *symbols, Error *error) {
  const Quoted given = span_quote(span_of(symbols));
  bool usable = strlen(symbols) == 3 && symbols[0] != symbols[1] && symbols[0] != symbols[2] &&
                symbols[1] != symbols[2];
  for (size_t i = 0; usable && i < 3; i++) {
    const bool blank_empty = i == CELL_EMPTY && symbols[i] == ' ';
    usable = blank_empty || can_be_symbol(symbols[i]);
  }
  if (!usable) {
    return FAIL(error, ERROR_INPUT,
                "--symbols takes three different ASCII characters, for empty, emitter and "
                "nullifier, and none of , ; [ ] { \" ' ` ~; not %s",
                given.text);
  }
  *alphabet =
      (Alphabet){.symbol = {symbols[0], symbols[1], strchr(symbols, '#') ? 0 : '#', symbols[2]},
                 .digits = strspn(symbols, "0123456789") == 3};
  return true;
}

bool alphabet_set_weapons(Alphabet *alphabet, const char *letters, Error *error) {
  for (size_t i = 0; letters[i]; i++) {
    const Quoted letter = span_quote((Span){letters + i, letters + i + 1});
    if (!can_be_symbol(letters[i]) || (alphabet->digits && is_one_of(letters[i], "+-E"))) {
      return FAIL(error, ERROR_INPUT, "--weapon: %s cannot stand in a map%s; choose another letter",
                  letter.text, alphabet->digits ? " of numbers" : "");
    }
    // JSON is always in the usual symbols.
    if (memchr(alphabet->symbol, letters[i], CELL_WEAPON + i) ||
        memchr(alphabet_letters.symbol, letters[i], CELL_WEAPON)) {
      return FAIL(error, ERROR_INPUT, "--weapon: %s stands for %s already; choose another letter",
                  letter.text, memchr(letters, letters[i], i) ? "a weapon" : "a kind of cell");
    }
    alphabet->symbol[CELL_WEAPON + i] = letters[i];
  }
  return true;
}

Symbols symbols_of(Alphabet alphabet) {
  Symbols symbols = {.alphabet = alphabet};
  memset(symbols.cell_of, NOT_A_CELL, sizeof symbols.cell_of);
  symbols.cell_of[' '] = CELL_EMPTY;
  // Either case will do, unless the other case is a symbol of its own.
  for (Cell cell = 0; cell < CELL_KINDS; cell++) {
    symbols.cell_of[toupper(alphabet.symbol[cell])] = (uint8_t)cell;
    symbols.cell_of[tolower(alphabet.symbol[cell])] = (uint8_t)cell;
  }
  for (Cell cell = 0; cell < CELL_KINDS; cell++) {
    symbols.cell_of[(uint8_t)alphabet.symbol[cell]] = (uint8_t)cell;
  }
  symbols.cell_of[0] = NOT_A_CELL;
  for (size_t byte = '!', count = 0; byte <= '~'; byte++) {
    if (symbols.cell_of[byte] != NOT_A_CELL) {
      symbols.all[count++] = (char)byte;
    }
  }
  return symbols;
}

typedef struct {
  size_t letters, numbers, hashes, strangers; // in characters; a spelt-out number counts as one
  uint32_t digits;                            // a bit for each that is a cell's value
} SymbolCount;

static SymbolCount count_symbols(Span line, const char *ignored) {
  SymbolCount count = {0};
  for (Span token; line_take_token(&line, &token);) {
    if (token.begin + strspn(token.begin, "0123456789") < token.end && token_is_number(token) &&
        *token.begin != '.') {
      count.numbers++;
      count.digits |= isdigit((uint8_t)*token.begin) ? 1U << (*token.begin - '0') : 0;
      continue;
    }
    for (const char *at = token.begin; at < token.end; at++) {
      if (*ignored && is_one_of(*at, ignored)) {
        continue;
      }
      const bool digit = *at >= '0' && *at <= '9';
      const bool letter = (*at == '.') | ((*at | ' ') == 'e') | ((*at | ' ') == 'n');
      count.letters += letter;
      count.numbers += digit;
      count.hashes += *at == '#';
      count.strangers += !letter & !digit & (*at != '#');
      count.digits |= digit ? 1U << (*at - '0') : 0;
    }
  }
  return count;
}

// One in a spreadsheet's row, which may also hold long remarks.
static bool starts_with_cell(Span line) {
  line.begin += span_size(line) > 0 && is_one_of(*line.begin, ".eE#01");
  return span_size(line) > 0 && is_one_of(*line.begin, ",;\t");
}

bool grid_recognise(const Source *source) {
  enum { ENOUGH = 20 };
  int32_t rows = 0, others = 0;
  for (Span rest = source_span(source), line; rows < ENOUGH && span_take_line(&rest, &line);) {
    const SymbolCount count = count_symbols(line, "");
    line = span_trim(line);
    if (span_starts_with(line, "{") || span_find(line, "[[") || starts_with_cell(line) ||
        (span_size(line) > 0 && count.letters + count.numbers + count.hashes >= count.strangers)) {
      rows++;
    } else {
      others += rows > 0 && span_size(line) > 0 && !is_one_of(*line.begin, "#/");
    }
  }
  return moving_ai_recognise(source) ||
         (rows > 0 && (rows >= others || span_starts_with(span_trim(source_span(source)), "{")));
}

// "# 2024", but not "# 0 1".
static bool is_numeric_comment(Span line) {
  bool has_long_word = false;
  for (Span word, rest = line; span_starts_with(line, "# ") && span_take_word(&rest, &word);) {
    has_long_word |= span_size(word) > 1;
  }
  return has_long_word;
}

Alphabet alphabet_guess(Span text, const char *weapons) {
  // Rows are counted, not characters, and the last decides a tie: "9 9" above a map is no row.
  enum { DECISIVE = 50 }; // rows, after which the rest of a large map need not be looked at
  int64_t lead_of_digits = 0, rows_with[10] = {0};
  size_t emitter = 1; // the commonest digit, since sizes and labels have digits too
  bool last_is_digits = false;
  for (Span line; lead_of_digits > -DECISIVE &&
                  MIN(lead_of_digits, rows_with[emitter]) < DECISIVE &&
                  span_take_line(&text, &line);) {
    const char *bracket = memchr(line.begin, '[', span_size(line)); // code may stand round it
    const char *closing = bracket ? memrchr(bracket, ']', (size_t)(line.end - bracket)) : NULL;
    const SymbolCount count = count_symbols(
        (Span){bracket ? bracket : line.begin, closing ? closing : line.end}, weapons);
    Span row = line;
    if (count.strangers == 0 && count.letters > 0 && span_take_integer(&row, &(int64_t){0}) &&
        row.begin < row.end && is_one_of(*row.begin, ",;\t") &&
        count_symbols(row, weapons).numbers == 0) {
      return alphabet_letters; // after the row's label
    }
    if (count.strangers == 0 && (count.letters > 0) != (count.numbers > 0) &&
        (count.letters > 0 || !is_numeric_comment(line))) {
      last_is_digits = count.numbers > 0;
      lead_of_digits += last_is_digits ? 1 : -1;
      emitter = 1;
      for (size_t digit = 1; digit < 10; digit++) {
        rows_with[digit] += count.digits >> digit & 1;
        emitter = rows_with[digit] > rows_with[emitter] ? digit : emitter;
      }
    }
  }
  if (lead_of_digits + last_is_digits <= 0) {
    return alphabet_letters;
  }
  return (Alphabet){.symbol = {'0', (char)('0' + emitter), '#', emitter == 2 ? '1' : '2'},
                    .digits = true};
}
