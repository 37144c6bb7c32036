/* signals.h: what the process does about signals. Ctrl-C interrupts a run. Other signals end the process as
 * usual, but first it removes the files that it has only partly written. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdbool.h>

/* Call this first. A signal that the parent process ignored stays ignored. */
void signals_open(void);

/* From now on SIGINT calls `handler`, and makes a read or write that is waiting fail with EINTR. */
void signals_catch_interrupt(void (*handler)(void));
/* If the last SIGINT came from the keyboard, the process dies of that signal. A shell stops a loop only when
 * its child dies in this way. */
void signals_repeat_keyboard_interrupt(void);

/* Makes a read or write that is waiting fail with EINTR, and does nothing else. Any thread may call it. */
void signals_end_waiting(void);

/* A draft is a file that must not outlive the process. The path must stay valid until it is forgotten. */
void signals_add_draft(const char *path);
void signals_forget_draft(const char *path);
void signals_remove_drafts(void);

#endif
