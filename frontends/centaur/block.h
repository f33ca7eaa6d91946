// The service's wrapping of a picture: base64 between a BEGIN MAZE and an END MAZE line.
#pragma once

#include "base/source.h"

#include <stdio.h>

#define BLOCK_BEGIN "BEGIN MAZE"
#define BLOCK_END "END MAZE"

// Whether the text holds a block, or starts as a PNG in base64 does.
bool block_recognise(const Source *source);

// The length up to the last dash of the first END line, or 0 if that has not come.
size_t block_size(Span bytes);

// The bytes of the first block, as a source of the same name.
bool block_decode(const Source *source, Source *picture, Error *error);

void block_write(Span picture, FILE *out);
