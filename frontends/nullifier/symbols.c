#include "frontends/nullifier/symbols.h"

#include <ctype.h>
#include <string.h>

static const char punctuation[] = " \t,;[]\"'";

const Alphabet alphabet_letters = {.symbol = {'.', 'e', 'n', '#'}};

static bool is_punctuation(char byte) {
  return memchr(punctuation, byte, sizeof punctuation - 1) != NULL;
}

bool alphabet_parse(Alphabet *alphabet, const char *symbols, Error *error) {
  const Quoted given = span_quote(span_of(symbols));
  bool usable = strlen(symbols) == 3 && symbols[0] != symbols[1] && symbols[0] != symbols[2] &&
                symbols[1] != symbols[2];
  for (size_t i = 0; usable && i < 3; i++) {
    const bool blank_empty = i == CELL_EMPTY && symbols[i] == ' ';
    usable = blank_empty || (isgraph((unsigned char)symbols[i]) && !is_punctuation(symbols[i]) &&
                             !strchr("`~{", symbols[i]));
  }
  if (!usable) {
    return FAIL(error, ERROR_INPUT,
                "--symbols takes three different ASCII characters, for empty, emitter and "
                "nullifier, and none of , ; [ ] { \" ' ` ~; not %s",
                given.text);
  }
  *alphabet =
      (Alphabet){.symbol = {symbols[0], symbols[1], symbols[2], strchr(symbols, '#') ? 0 : '#'},
                 .digits = strspn(symbols, "0123456789") == 3};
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
  return symbols;
}

// How many of the line's characters are `wanted`, or 0 if it has others than those, '#' and
// punctuation.
static size_t purely(Span line, const char *wanted) {
  bool is_wanted[256] = {false};
  for (; *wanted; wanted++) {
    is_wanted[(uint8_t)*wanted] = true;
  }
  size_t count = 0;
  for (const char *at = line.begin; at < line.end; at++) {
    if (is_wanted[(uint8_t)*at]) {
      count++;
    } else if (*at != '#' && !is_punctuation(*at)) {
      return 0;
    }
  }
  return count;
}

bool line_is_void(Span line) {
  while (line.begin < line.end && strchr(" \t,;\"", *line.begin)) {
    line.begin++;
  }
  return line.begin == line.end;
}

// Numbers may be written as floating point, as numpy does.
static bool is_row_of_digits(Span line) {
  const bool floats = span_find(line, ".0") != NULL;
  bool is_comment = false; // "# 2024", but not "# 0 1"
  for (Span word, rest = line; span_starts_with(line, "# ") && span_take_word(&rest, &word);) {
    is_comment |= span_size(word) > 1;
  }
  return !is_comment && purely(line, floats ? "0123456789.eE+" : "0123456789") > 0;
}

Alphabet alphabet_guess(Span text) {
  // Rows are counted, not characters, and the last decides a tie: "9 9" above a map is no row.
  int64_t lead_of_digits = 0;
  bool last_is_digits = false;
  char emitter = 0;
  for (Span line; span_take_line(&text, &line);) {
    if (purely(line, ".eEnN") > 0) {
      lead_of_digits--;
      last_is_digits = false;
    } else if (is_row_of_digits(line)) {
      lead_of_digits++;
      last_is_digits = true;
      for (const char *at = line.begin; at < line.end && !emitter; at++) {
        emitter = (char)(*at >= '1' && *at <= '9' ? *at : 0);
      }
    }
  }
  if (lead_of_digits + last_is_digits <= 0) {
    return alphabet_letters;
  }
  return (Alphabet){
      .symbol = {'0', (char)(emitter ? emitter : '1'), emitter == '2' ? '1' : '2', '#'},
      .digits = true};
}

typedef struct {
  size_t symbols, strangers, digits;
  size_t strange_letters; // strangers that are ASCII letters or digits
  bool has_word;          // two characters together, one of them a stranger
} Tally;

static Tally tally(const Symbols *symbols, Span line) {
  Tally sum = {0};
  size_t run = 0;
  bool run_has_stranger = false;
  for (const char *at = line.begin; at < line.end; at++) {
    if (is_punctuation(*at)) {
      run = 0;
      run_has_stranger = false;
      continue;
    }
    if (byte_continues_character(*at)) {
      continue;
    }
    const bool stranger = symbols_cell(symbols, *at) == NOT_A_CELL;
    sum.strangers += stranger;
    sum.strange_letters += stranger && isalnum((unsigned char)*at);
    sum.symbols += !stranger;
    sum.digits += isdigit((unsigned char)*at) != 0;
    run_has_stranger |= stranger;
    sum.has_word |= ++run > 1 && run_has_stranger;
  }
  return sum;
}

bool line_is_comment(const Symbols *symbols, Span line) {
  line = span_trim(line);
  line.begin += span_starts_with(line, "\"");
  if (!span_starts_with(line, "# ") && !span_starts_with(line, "//")) {
    return false;
  }
  const Tally sum = tally(symbols, line);
  return sum.has_word || (sum.digits > 0 && sum.digits == sum.strangers);
}

static bool is_title(const Symbols *symbols, Span line) {
  const Tally sum = tally(symbols, line);
  const bool only_numbers = !symbols->alphabet.digits && sum.symbols == 0 && sum.digits > 0 &&
                            sum.digits == sum.strangers && !span_find(line, ",,");
  // Map symbols among other marks are a row, as when an editor turns three dots into one character.
  const bool has_text = sum.has_word && (sum.strange_letters > 0 || sum.symbols == 0);
  const bool is_row = span_find(line, "[[") || (symbols->alphabet.digits && is_row_of_digits(line));
  return !is_row && (only_numbers || (has_text && sum.strangers >= sum.symbols));
}

Span map_body(const Symbols *symbols, Span text, Span *title) {
  Span body = {0};
  *title = (Span){0};
  bool begun = false; // void lines may be rows, but not if a title follows them
  bool has_content = false;
  for (Span line; span_take_line(&text, &line);) {
    if (span_size(line) == 0 || line_is_comment(symbols, line)) {
      *title = body.begin ? *title : (Span){0};
    } else if (!begun && is_title(symbols, line)) {
      *title = line;
      body.begin = NULL;
      has_content = false;
    } else {
      body = (Span){body.begin ? body.begin : line.begin, line.end};
      begun = begun || !line_is_void(line);
      has_content = has_content || span_size(span_trim(line)) > 0;
    }
  }
  return has_content ? body : (Span){text.end, text.end};
}
