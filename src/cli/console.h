/* console.h: the standard streams, and Ctrl-C. A process has one set of them, so the state is global. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "session/session.h"

/* Call this before any file is opened. */
void console_open(void);

/* Reads standard input, writes standard output, and puts messages on standard error. */
Host console_host(void);

/* A session on the console, which Ctrl-C will interrupt. NULL, with a message, if there is no memory. */
Session *console_open_session(const Settings *settings, Host host);
void console_close_session(Session *session);

/* Whether Ctrl-C has come since the last call. */
bool console_take_interrupt(void);
/* Chooses the session that Ctrl-C interrupts. With NULL, Ctrl-C interrupts none. */
void console_set_interruptible(Session *session);

/* Call this before writing a prompt, or to standard error. It flushes the program's output. If that output
 * goes to the same terminal or file and stands in the middle of a line, it also ends the line. */
void console_fresh_line(void);
/* Whether standard output stands in the middle of a line. */
bool console_is_mid_line(void);
/* Writes whole lines to standard output, starting on a line of their own. */
void console_say(const char *lines);

/* "algol60: error: …" or "algol60: note: …", and a line end. They translate the format. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
void console_note(const char *format, ...) PRINTF_LIKE(1, 2);
void complain_of_memory(void);
/* Says so and ends the process. It is the `exhausted` function of the command line's own Memory. */
_Noreturn void console_exit_without_memory(void);

/* Flushes standard output. Returns `status`, or the status of a fault if a write has failed.
 * It does not return if the status is due to a Ctrl-C from the keyboard: the process dies of SIGINT. */
int console_finish(int status);

#endif
