#include "cli/command.h"

#include "base/memory.h"

extern const Command solve_command, emit_command, decode_command, check_command, gen_command,
    draw_command, list_command, bench_command, report_command, play_centaur_command,
    serve_centaur_command, play_saws_command, serve_saws_command, arena_command, size_command;

const Command *command_at(size_t index) {
  static const Command *const commands[] = {
      &solve_command,         &emit_command,       &decode_command,       &check_command,
      &gen_command,           &draw_command,       &list_command,         &size_command,
      &bench_command,         &report_command,     &play_centaur_command, &play_saws_command,
      &serve_centaur_command, &serve_saws_command, &arena_command,
  };
  return index < COUNT_OF(commands) ? commands[index] : NULL;
}
