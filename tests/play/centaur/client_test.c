// The client against scripts: all that the service will ever say waits in a socket pair.
#include "base/output.h"
#include "frontends/centaur/block.h"
#include "frontends/centaur/generate.h"
#include "frontends/centaur/picture.h"
#include "play/centaur/client.h"
#include "play/centaur/inbox.h"
#include "play/socket.h"
#include "tests/unit.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// In a script, $F stands for a farm's block, $N for one with no answer, $D for a damaged one, and
// $H for half of one.
static void write_farm(char kind, FILE *out) {
  Farm farm;
  const FarmRecipe recipe = {4, 3, kind == 'N' ? 4 : 3, 0.5};
  assert_true(farm_generate(&recipe, &(Random){1}, &farm, &(Error){0}));
  Capture picture, block;
  capture_open(&picture);
  assert_true(picture_write_png(&farm, NULL, picture.stream, &(Error){0}));
  capture_close(&picture);
  picture.text[picture.size / 2] = (char)(picture.text[picture.size / 2] + (kind == 'D'));
  capture_open(&block);
  block_write((Span){picture.text, picture.text + picture.size}, block.stream);
  capture_close(&block);
  fwrite(block.text, 1, kind == 'H' ? block.size / 2 : block.size, out);
  memory_free(block.text);
  memory_free(picture.text);
  farm_free(&farm);
}

static char *expand(const char *script) {
  Capture text;
  capture_open(&text);
  for (const char *at = script; *at; at++) {
    if (*at == '$') {
      write_farm(*++at, text.stream);
    } else {
      fputc(*at, text.stream);
    }
  }
  capture_close(&text);
  return text.text;
}

typedef struct {
  const char *script;
  const char *printed, *cause; // one of them
  bool stays_open, saves;
} Scene;

static void check_scene(const Scene *scene, const char *save_path) {
  int ends[2];
  assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
  char *said = expand(scene->script);
  assert_int_equal(socket_send(ends[1], said, strlen(said), NULL), SOCKET_DONE);
  if (!scene->stays_open) {
    shutdown(ends[1], SHUT_WR);
  }
  Capture out;
  capture_open(&out);
  FarmClient client = {settings_default(), "START", 2, save_path, .out = out.stream};
  client.settings.time_limit = scene->stays_open && !*said ? 0.01 : 0;
  Error error = {0};
  const bool won = farm_client_play(&client, ends[0], &error);
  capture_close(&out);
  if (won != (scene->printed != NULL) || (!won && !strstr(error.message, scene->cause))) {
    fail_msg("%s: %s", scene->script, error.message);
  }
  assert_string_equal(out.text, won ? scene->printed : "");
  assert_true(won || error.kind == ERROR_FAILURE);
  assert_int_equal(unlink(save_path) == 0, scene->saves);
  memory_free(out.text);
  memory_free(said);
  close(ends[0]);
  close(ends[1]);
}

TEST(each_way_for_a_game_to_end) {
  static const Scene scenes[] = {
      {"Flags look like FCSC{this}\n>>> $F>>> $F>>> Bravo: FCSC{a b}\r\n", .printed = "FCSC{a b}\n",
       .stays_open = true},
      {"$F>>> FCSC{early}", .printed = "FCSC{early}\n"},
      {"$F$F$FFCSC{late}", .printed = "FCSC{late}\n"},
      {"$F$F>>> Well\033 done.\r\nBye.\r\n", .printed = "Well? done.\nBye.\n"},
      {"$F$F>>> ", .cause = "closed the connection after 2 of 2 farms", .saves = true},
      {"$F>>> Too slow!\n", .cause = "after 1 of 2 farms; it last said 'Too slow!'", .saves = true},
      {"$F>>> Your solution is incorrect.\n", .cause = "round 1: the service says",
       .stays_open = true, .saves = true},
      {"$F$H", .cause = "round 2: the service closed the connection in the middle", .saves = true},
      {"$F$D", .cause = "round 2: the farm: ", .stays_open = true, .saves = true},
      {"$N", .cause = "round 1: three barriers cannot split this farm", .stays_open = true,
       .saves = true},
      {"FCSC{format}\n", .cause = "closed the connection after 0 of 2"},
      {"", .cause = "silent", .stays_open = true},
  };
  char folder[] = "/tmp/gridc-client-XXXXXX";
  assert_non_null(mkdtemp(folder));
  char *save_path = text_format("%s/farm.txt", folder);
  for (size_t i = 0; i < COUNT_OF(scenes); i++) {
    check_scene(&scenes[i], save_path);
  }
  memory_free(save_path);
  assert_int_equal(rmdir(folder), 0);
}

TEST(a_block_is_whole_once_its_end_line_has_come_a_byte_at_a_time) {
  char *said = expand("Hello\r\n>>> $F"), *block = expand("$F");
  block[strlen(block) - 1] = '\0';
  Inbox inbox = {0};
  for (const char *at = said; !inbox_has_farm(&inbox); at++) {
    assert_true(*at && inbox_add(&inbox, (Span){at, at + 1}, &(Error){0}));
  }
  assert_true(span_equals(span_trim(inbox_text(&inbox)), "Hello\r\n>>>"));
  assert_true(span_equals(span_trim(inbox_block(&inbox)), block));
  inbox_free(&inbox);
  memory_free(said);
  memory_free(block);
}

TEST(a_block_ends_at_the_same_place_whatever_follows_on_its_line) {
  assert_int_equal(block_size(span_of("-- END MAZE --")), 0);
  assert_int_equal(block_size(span_of("-- END MAZE --\r\n")), 14);
  assert_int_equal(block_size(span_of("-- END MAZE -->>> BEGIN MAZE\n")), 14);
}

static size_t bytes_taken_after(const char *opening) {
  static const char filler[1 << 16] = {0};
  Inbox inbox = {0};
  Error error;
  assert_true(inbox_add(&inbox, span_of(opening), &error));
  while (inbox_add(&inbox, (Span){filler, filler + sizeof filler}, &error)) {
  }
  assert_non_null(strstr(error.message, "more than"));
  const size_t taken = inbox.size;
  inbox_free(&inbox);
  return taken;
}

TEST(a_service_that_sends_without_end_is_refused) {
  assert_in_range(bytes_taken_after(""), INBOX_MOST_TEXT, 2 * INBOX_MOST_TEXT);
  assert_in_range(bytes_taken_after(BLOCK_BEGIN), INBOX_MOST_BLOCK / 2, INBOX_MOST_BLOCK);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_way_for_a_game_to_end),
      cmocka_unit_test(a_block_is_whole_once_its_end_line_has_come_a_byte_at_a_time),
      cmocka_unit_test(a_block_ends_at_the_same_place_whatever_follows_on_its_line),
      cmocka_unit_test(a_service_that_sends_without_end_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
