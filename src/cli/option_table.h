/* option_table.h: the one table of options.
 *
 * To add an option, add its row to option_table.c, and describe it in algol60(1). The parser, --help, the
 * completion in bash, the rules for combining options and the playground's menus all read that row. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "cli/options.h"

typedef struct {
    const char *word, *description;
    const char *also; /* other names, for the help; or NULL */
} OptionValue;

typedef VECTOR(OptionValue) OptionValues;

/* One option of the command line, while it is read. */
typedef struct {
    Options *options;
    Arena *arena;
    const OptionRow *row;
    const char *value;
} OptionReader;

/* An action is an option that asks for something to be done. Each action belongs to one or more ways of
 * running. Two actions can be given together only if they share a way. */
enum {
    CHECKING = 1 << 0,
    WATCHING = 1 << 1,
    COMPARING = 1 << 2,
    PAGING = 1 << 3,
    PROMPTING = 1 << 4,
    CHECKING_ENTRIES = 1 << 5,
    TRANSLATING = 1 << 6,
    COSTING = 1 << 7,
    MARKING = 1 << 8,
};

struct OptionRow {
    const char *name;     /* "--pass" or "-e" */
    const char *argument; /* "MODE", or NULL if it takes no value */
    const char *help;     /* NULL if only the manual tells of it */

    /* Stores the value. Returns false, with a message, if it is wrong. See option_readers.h. */
    bool (*read)(const OptionReader *reader);
    size_t offset, size; /* of the field of Options that a general reader fills */

    /* The default comes first, and an empty row ends them. A default that has no word has the word "". */
    const OptionValue *values;
    void (*add_values)(Arena *arena, OptionValues *values); /* for those that another table lists */
    bool is_open;                                           /* the values are only examples */
    bool is_list;                                           /* it takes several, with commas between them */
    bool is_optional;                                       /* the value may be left out */
    const char *menu;                                       /* the label of its menu in the playground */

    unsigned ways;       /* of an action */
    unsigned formats;    /* of an action that writes a view: a bit for each Format */
    const char *command; /* what does the same at the prompt */
    /* If the option has no effect among the others, this names what it lacks. See combinations.h. */
    const char *(*lacks)(const Options *options);
};

/* The options for one thing that a user wants to do. An empty row ends each list. */
typedef struct {
    const char *title;
    const OptionRow *rows;
} OptionGroup;

extern const OptionGroup option_groups[];

#define FOR_EACH_OPTION(row)                                                \
    for (const OptionGroup *group_ = option_groups; group_->rows; group_++) \
        for (const OptionRow *(row) = group_->rows; (row)->name; (row)++)

OptionValues option_values(Arena *arena, const OptionRow *row);

#endif
