#include "base/compression.h"

#include "base/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>
#include <strings.h>

typedef struct archive Archive;

typedef struct {
  const char *suffix;
  int (*add_reader)(Archive *archive);
  int (*add_writer)(Archive *archive);
} Codec;

static const Codec codecs[] = {
    {".gz", archive_read_support_filter_gzip, archive_write_add_filter_gzip},
    {".bz2", archive_read_support_filter_bzip2, archive_write_add_filter_bzip2},
    {".xz", archive_read_support_filter_xz, archive_write_add_filter_xz},
    {".zst", archive_read_support_filter_zstd, archive_write_add_filter_zstd},
};

typedef struct {
  Work work;
  Archive *archive;
  struct archive_entry *entry;
  int status; // of the last step to an entry
  Source content;
  size_t capacity;
} Unpacking;

// Goes to the first entry. False if the bytes are plain.
static bool unpacking_open(Unpacking *unpacking, Span bytes) {
  Archive *archive = unpacking->archive = archive_read_new();
  if (!archive) {
    memory_exhausted();
  }
  for (size_t i = 0; i < COUNT_OF(codecs); i++) {
    codecs[i].add_reader(archive);
  }
  archive_read_support_format_tar(archive);
  archive_read_support_format_raw(archive);
  archive_read_support_format_empty(archive);
  archive_read_set_options(archive, "tar:mac-ext"); // what macOS adds to a file is no second file
  unpacking->status = archive_read_open_memory(archive, bytes.begin, span_size(bytes));
  if (unpacking->status != ARCHIVE_OK) {
    return true;
  }
  unpacking->status = archive_read_next_header(archive, &unpacking->entry);
  return archive_filter_count(archive) > 1 ||
         (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

bool compression_is_packed(Span bytes) {
  Unpacking unpacking;
  const bool packed = unpacking_open(&unpacking, bytes);
  archive_read_free(unpacking.archive);
  return packed;
}

static bool cannot_unpack(const Unpacking *unpacking, Error *error) {
  const char *cause = archive_error_string(unpacking->archive);
  return FAIL(error, ERROR_INPUT, "%s: cannot be unpacked: %s", unpacking->content.name,
              cause ? cause : "it is cut off or damaged");
}

static bool unpack_entry(Unpacking *unpacking, Error *error) {
  Source *content = &unpacking->content;
  char chunk[1 << 16];
  for (ssize_t got; (got = archive_read_data(unpacking->archive, chunk, sizeof chunk)) != 0;) {
    if (got < 0) {
      return cannot_unpack(unpacking, error);
    }
    if (!source_size_is_allowed(content->name, content->size + (size_t)got, error)) {
      return false;
    }
    RESERVE(char, content->bytes, unpacking->capacity, content->size + (size_t)got + 1);
    memcpy(content->bytes + content->size, chunk, (size_t)got);
    content->size += (size_t)got;
  }
  return true;
}

static bool unpack_only_file(Work *work, Error *error) {
  Unpacking *unpacking = CONTAINER_OF(work, Unpacking, work);
  Source *content = &unpacking->content;
  RESERVE(char, content->bytes, unpacking->capacity, 1);
  // A warning is about an entry's name or owner.
  for (bool found = false; unpacking->status == ARCHIVE_OK || unpacking->status == ARCHIVE_WARN;
       unpacking->status = archive_read_next_header(unpacking->archive, &unpacking->entry)) {
    if (archive_entry_filetype(unpacking->entry) != AE_IFREG) {
      continue;
    }
    if (found) {
      return FAIL(error, ERROR_INPUT,
                  "%s: this archive holds several files; unpack the one to read", content->name);
    }
    found = true;
    if (!unpack_entry(unpacking, error)) {
      return false;
    }
  }
  content->bytes[content->size] = '\0';
  return unpacking->status == ARCHIVE_EOF || cannot_unpack(unpacking, error);
}

bool compression_unpack(Source *source, Error *error) {
  Unpacking unpacking = {.work = {unpack_only_file}, .content = {.name = source->name}};
  const bool packed = unpacking_open(&unpacking, source_span(source));
  const bool read = !packed || memory_guard(&unpacking.work, error);
  archive_read_free(unpacking.archive);
  if (packed) {
    source_free(source);
    *source = unpacking.content;
  }
  return read;
}

static const Codec *codec_of(const char *path) {
  const char *dot = strrchr(path, '.');
  for (size_t i = 0; dot && i < COUNT_OF(codecs); i++) {
    if (strcasecmp(dot, codecs[i].suffix) == 0) {
      return &codecs[i];
    }
  }
  return NULL;
}

const char *compression_suffix(const char *path) {
  return strrchr(path, codec_of(path) ? '.' : '\0');
}

static ssize_t compress_bytes(void *archive, const char *bytes, size_t size) {
  const ssize_t taken = archive_write_data(archive, bytes, size);
  return MAX(taken, 0);
}

// A failure stays with the file: libarchive 3.6 crashes if it finishes a gzip stream after one.
static la_ssize_t store_bytes(Archive *archive, void *file, const void *bytes, size_t size) {
  (void)archive;
  fwrite(bytes, 1, size, file);
  return (la_ssize_t)size;
}

static int finish_compressing(void *archive) {
  return archive_write_free(archive) == ARCHIVE_OK ? 0 : EOF;
}

FILE *compression_open(const char *path, FILE *file) {
  const Codec *codec = codec_of(path);
  if (!codec) {
    return file;
  }
  Archive *archive = archive_write_new();
  struct archive_entry *entry = archive_entry_new();
  FILE *stream = NULL;
  if (archive && entry) {
    codec->add_writer(archive);
    archive_write_set_format_raw(archive);
    archive_write_set_options(archive, "gzip:!timestamp"); // the same run gives the same bytes
    archive_write_set_bytes_in_last_block(archive, 1);     // no padding
    archive_entry_set_filetype(entry, AE_IFREG);
    if (archive_write_open(archive, file, NULL, store_bytes, NULL) == ARCHIVE_OK &&
        archive_write_header(archive, entry) == ARCHIVE_OK) {
      stream = fopencookie(
          archive, "w",
          (cookie_io_functions_t){.write = compress_bytes, .close = finish_compressing});
    }
  }
  archive_entry_free(entry);
  if (!stream) {
    archive_write_free(archive);
  }
  return stream;
}
