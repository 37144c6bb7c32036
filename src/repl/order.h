/* order.h: what the table in commands.c shares with the files that carry its commands out. */
#ifndef REPL_ORDER_H
#define REPL_ORDER_H

#include "repl/prompt.h"

/* A command as it was given. */
typedef struct {
    Repl *repl;
    Lines *lines; /* an entry that is its argument may go on there */
    const char *argument;
    Arena *arena; /* cleared afterwards */
} Order;

typedef Outcome CommandFunction(const Order *order);

typedef enum { ANYWHERE, AT_A_STOP, BETWEEN_RUNS } Moment;

typedef struct {
    const char *name;
    const char *argument; /* in brackets if it may be left out */
    CommandFunction *run;
    Moment moment;
    char letter; /* that stands for it, at a stop even without the colon */
    const char *help;
} Command;

/* The last has no name. */
extern const Command commands[];
/* NULL if there is none. */
const Command *command_named(String name);

/* Prints the lines; the outcome is DONE. */
Outcome answer(const char *lines);
/* Puts the order's argument to the question, and prints the reply. */
Outcome order_ask(const Order *order, Question *question);
/* Acts on an entry that starts with this text, reading more lines until it is complete. */
Outcome order_entry(const Order *order, const char *entry, EntryAction *action, const void *argument);

/* help.c */
CommandFunction command_help;
/* storage.c */
CommandFunction command_load, command_save, command_edit;
/* session_commands.c */
CommandFunction command_names, command_type, command_time, command_reset, command_quit, command_pass,
    command_trace, command_compare;
/* debugger_commands.c */
CommandFunction command_break, command_delete, command_step, command_next, command_finish, command_continue,
    command_where, command_stack, command_layout, command_explain;

#endif
