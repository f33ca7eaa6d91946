// The entries of the table in card.c.
#pragma once

#include "encoders/card/card.h"

extern const Card sequential_card, totalizer_card, geometric_card, modulo_card, kmodulo_card,
    radix_card, network_card, bdd_card, adder_card;
