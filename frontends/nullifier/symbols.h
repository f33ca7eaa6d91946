// The characters in which a map is written.
#pragma once

#include "frontends/nullifier/grid.h"

#define NOT_A_CELL CELL_KINDS

typedef struct {
  Alphabet alphabet;
  uint8_t cell_of[256];         // a Cell, or NOT_A_CELL
  char all[2 * CELL_KINDS + 1]; // those that are cells, in both cases
} Symbols;

Symbols symbols_of(Alphabet alphabet);

// Letters, unless more of the text is made of digits. The weapons' letters count as neither.
Alphabet alphabet_guess(Span text, const char *weapons);

// Puts the letters, if there are any, in the nullifier's place.
bool alphabet_set_weapons(Alphabet *alphabet, const char *letters, Error *error);
