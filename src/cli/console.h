/* console.h: the standard streams and Ctrl-C, of which a process has only one set. */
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
/* While they are held, Ctrl-C leaves the session alone. Returns whether they were held before. */
bool console_hold_interrupts(bool holds);

/* Call before writing to standard error, or a prompt: it flushes the program's output, and if that stands
 * in the middle of a line on the same terminal or in the same file, ends the line. */
void console_fresh_line(void);
/* Whether standard output stands in the middle of a line. */
bool console_is_mid_line(void);
/* Writes whole lines to standard output, starting on a line of their own. */
void console_say(const char *lines);

/* "algol60: error: …" and a line end. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
void complain_of_memory(void);
/* Says so and ends the process. It is the `exhausted` function of the command line's own Memory. */
_Noreturn void console_exit_without_memory(void);

/* Flushes standard output. Returns `status`, or the status of a fault if a write has failed.
 * It does not return if the status is due to a Ctrl-C from the keyboard: the process dies of SIGINT. */
int console_finish(int status);

#endif
