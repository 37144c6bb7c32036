/* repl.h: the prompt, and the debugger that is part of it. algol60-repl(7) is their manual.
 *
 * The REPL reads lines and writes text only through a ReplHost. It knows no terminal and no file system, so
 * the command line, a browser and a fuzzer can each supply their own. */
#ifndef REPL_REPL_H
#define REPL_REPL_H

#include "session/compare.h"
#include "view/style.h"

typedef enum { LINE_TAKEN, LINE_NONE, LINE_CANCELLED } LineStatus;

/* Each of these reports its own failure, and then returns false. */
typedef struct {
    bool (*read)(Arena *arena, const char *path, Input *file);
    bool (*exists)(Arena *arena, const char *path);
    bool (*write)(Arena *arena, const char *path, String text);
    bool (*edit_file)(Arena *arena, const char *path);
    bool (*edit_text)(Arena *arena, String *text);
} ReplFiles;

typedef struct {
    /* Its host carries the program's input and output, and every message. */
    Frontend frontend;
    /* Adds one or more whole lines of UTF-8 to `text`. Several lines at once are a paste. */
    LineStatus (*read_lines)(const char *prompt, Text *text);
    /* Writes the reply to a command. The reply is whole lines, and must start on a line of its own. */
    void (*reply)(const char *lines);
    /* Whether the output stands in the middle of a line. */
    bool (*is_mid_line)(void);
    /* Chooses the session that Ctrl-C interrupts. With NULL, only take_interrupt learns of a Ctrl-C. */
    void (*set_interruptible)(Session *session);
    /* Optional. It gets each complete entry or command that read_lines supplied, for a history. */
    void (*remember)(const char *entry);
    const ReplFiles *files; /* NULL if there are none; :load, :save and :edit are then refused */
    FILE *trace_stream;
    void (*before_trace_line)(void); /* optional */
    bool is_interactive;             /* a person types the lines, and sees each answer before the next */
    bool has_colour;                 /* in replies */
} ReplHost;

/* What the REPL starts with, and returns to after :reset. */
typedef struct {
    Settings settings;
    SnapshotStyle style;
    bool traces, only_checks;
} ReplOptions;

typedef struct Repl Repl;

/* The memory must have an `exhausted` function, because the REPL does not recover from a lack of its own
 * memory. Returns NULL if the frontend cannot open a session. */
Repl *repl_new(Memory *memory, const ReplHost *host, const ReplOptions *options);
void repl_free(Repl *repl);

/* These three return the exit status of the first entry that failed, or 0. */

/* Runs the files of a program, and keeps its declarations. With `debugs`, the run stops at its first
 * statement and at a fault. `is_last` says that no entries will follow. Otherwise one file alone is taken as
 * by :load. */
int repl_run_files(Repl *repl, const Input *files, size_t count, bool debugs, bool is_last);
/* Takes the entries and commands of a text. */
int repl_run_text(Repl *repl, const Input *text);
/* Takes the host's lines until they end, or until :quit. */
int repl_run_lines(Repl *repl);

/* Adds to `words`, one on each line, what may follow the text `before`. False asks for a file name. */
bool repl_complete(Repl *repl, String before, Text *words);

#endif
