// gzip, bzip2, xz and zstd, and tar archives of one file. libarchive recognises and codes them.
#pragma once

#include "base/source.h"

#include <stdio.h>

// Whether these are the first bytes of something that compression_unpack() would change or refuse.
bool compression_is_packed(Span bytes);

// Replaces the source's bytes by what they pack, if anything, up to SOURCE_MAX_BYTES.
bool compression_unpack(Source *source, Error *error);

// The path's last extension with its dot, if that names a compression; otherwise its empty end.
const char *compression_suffix(const char *path);

// A stream that compresses into `file` as the path's suffix says, and leaves it open when it is
// closed. A failed write shows in ferror(file). `file` itself if there is no such suffix, and NULL
// if memory runs out.
FILE *compression_open(const char *path, FILE *file);
