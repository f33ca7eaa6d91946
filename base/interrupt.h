// Signals, for the programs that own their process. The engine knows only the deadline it is given.
#pragma once

#include "base/deadline.h"

// Makes SIGINT, SIGTERM and SIGHUP pass interrupt_deadline(), instead of ending the process. They
// also interrupt system calls.
void interrupt_catch(void);
bool interrupt_received(void);

// The parent for every deadline that a signal should pass.
const Deadline *interrupt_deadline(void);
