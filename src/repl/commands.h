/* commands.h: the commands of the REPL. One table gives their names, their help and their completion.
 * To add a command, write its function and add a row to the table in commands.c. */
#ifndef REPL_COMMANDS_H
#define REPL_COMMANDS_H

#include "repl/state.h"

typedef struct {
    Repl *repl;
    Lines *lines; /* an argument that is an entry may continue on these */
    const char *argument;
    Arena *arena;   /* it is cleared after the command */
    Text *reply;    /* whole lines, which the host gets after the command */
    RunPosition at; /* only with COMMAND_INSPECTS */
} CommandArgs;

typedef Outcome CommandFunction(const CommandArgs *args);

typedef enum {
    COMMAND_AT_STOP = 1,      /* it needs a run that has stopped */
    COMMAND_BETWEEN_RUNS = 2, /* it cannot be used at a stop */
    COMMAND_INSPECTS = 4,     /* it reads the names or the stack, so it runs inside repl_inspect */
    COMMAND_TAKES_ENTRY = 8,  /* its argument may continue on further lines */
    COMMAND_TAKES_FILE = 16,
    COMMAND_PLAIN_WORD = 32, /* it needs no colon even between runs */
    COMMAND_YIELDS = 64,     /* a short name that also fits another command means that one */
} CommandFlag;

typedef struct {
    const char *name;
    const char *argument; /* in square brackets if it may be left out */
    CommandFunction *run;
    unsigned flags;
    char letter;      /* it also stands for the command */
    const char *help; /* NULL for a word of other debuggers, which is not listed and cannot be shortened */
} Command;

/* The last row has no name. */
extern const Command commands[];

/* The command with exactly this name, or NULL. */
const Command *command_named(String name);
/* The command that a line with a colon names, perhaps by a shortened name; or NULL. */
const Command *command_after_colon(String line);
bool command_has_colon(String line);
/* The command that a line without a colon names, if the line cannot be an entry; or NULL. */
const Command *command_without_colon(Repl *repl, String line);
/* Carries out the current line. `command` is NULL if the line has a colon. */
Outcome command_run(Repl *repl, Lines *lines, const Command *command);

/* Reads the entry that starts with `start`, and gives it to the action. */
static inline Outcome command_entry(const CommandArgs *args, const char *start, EntryAction *action,
                                    void *context)
{
    return repl_read_entry(args->repl, args->lines, string_of(start), action, context);
}

/* help.c */
CommandFunction command_help;
/* file_commands.c */
CommandFunction command_load, command_save, command_edit;
/* session_commands.c */
CommandFunction command_type, command_time, command_reset, command_quit, command_pass, command_trace,
    command_compare, command_print, command_set;
/* break_commands.c */
CommandFunction command_break, command_watch, command_delete, command_condition;
/* frame_commands.c */
CommandFunction command_frame, command_up, command_down, command_locals, command_info;
/* debug_commands.c */
CommandFunction command_step, command_next, command_finish, command_continue, command_names, command_where,
    command_list, command_stack, command_layout, command_explain;
/* Says that the argument is not declared. It needs `at`. */
CommandFunction command_reject_name;

#endif
