#include "base/interrupt.h"

#include <signal.h>
#include <stddef.h>

static Deadline until_signal;

static void note_interrupt(int signal) {
  (void)signal;
  until_signal.cancelled = true;
}

void interrupt_catch(void) {
  const struct sigaction action = {.sa_handler = note_interrupt};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { // as under nohup
    sigaction(SIGHUP, &action, NULL);
  }
}

bool interrupt_received(void) {
  return until_signal.cancelled;
}

const Deadline *interrupt_deadline(void) {
  return &until_signal;
}
