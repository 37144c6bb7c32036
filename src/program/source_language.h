/* source_language.h: all that the rest of the interpreter knows about a language.
 *
 * A language is one folder in lang. It turns its text into the checked tree, and from there on every language
 * runs on the same machine and is shown by the same views. lang/pl0 is the smallest example. */
#ifndef PROGRAM_SOURCE_LANGUAGE_H
#define PROGRAM_SOURCE_LANGUAGE_H

#include "base/diag.h"
#include "base/words.h"
#include "program/checked.h"
#include "program/environment.h"
#include "program/signature.h"

/* A file or an entry. */
typedef struct {
    const char *name;
    String text;       /* UTF-8 */
    size_t first_line; /* 0 stands for 1 */
} Input;

typedef struct {
    const char *name;
    String text;
} LibraryFile;

/* The files of --library. If two have the same procedure, the earlier one is used. */
typedef struct {
    const LibraryFile *items;
    size_t count;
} LibraryFiles;

typedef enum {
    UNIT_PROGRAM,
    UNIT_ENTRY,         /* opens a block in the program's record; only the prompt's language gets these */
    UNIT_AT_BREAKPOINT, /* typed at a stop of the debugger: a procedure declared right there */
} UnitRole;

/* The mode of every formal with this name, whatever its heading says. */
typedef struct {
    const char *name;
    Mode mode;
} FormalMode;

typedef VECTOR(FormalMode) FormalModes;

typedef struct {
    const SourceLanguage *language;
    unsigned dialect; /* its place among the language's dialects, from 1; with 0 the text decides */
    UnitRole role;
    Mode pass; /* of a formal whose heading does not choose a mode */
    FormalModes formal_modes;
    bool dynamic_scope;
    bool has_search_link; /* the program's record has that cell; a later check must not move cells */
    bool awaits_callers;  /* under dynamic scope, a later entry may declare a name that a procedure uses */
    bool has_macros;      /* some procedure, here or earlier, has a macro parameter */
    bool keeps;           /* the outermost declarations outlive the unit */
    int32_t start;        /* of an entry: the offset of its first cell */
    size_t own_cells;     /* already in the static area */
    uint32_t first_id;    /* for its symbols */
    Scheme scheme;
    DataModelKind data_model;
    bool has_collector;
    int32_t first_free_address; /* under static storage, no new record of a procedure lies below it */
} CheckOptions;

/* What lasts as long as the session. */
typedef struct {
    Arena *arena;
    Names names;
    LibraryFiles library;
    void *library_index; /* the language makes it when it first needs it */
} Lasting;

/* One text on its way to the checked tree. */
typedef struct {
    const Source *const *files; /* the files of one program, or one entry */
    size_t count;
    bool is_entry;
    bool only_checks;
    Arena *sources; /* lives as long as the files do */
    Arena *syntax;  /* may be cleared before the run, so the checked tree must not refer to it */
    Arena *code;    /* for the checked tree */
    Lasting *lasting;
    Environment *environment;
    Diags *diags;
    CheckOptions options; /* the language may settle the dialect and has_macros */

    /* The results. */
    CheckedUnit *checked; /* it may be built only if no error was reported */
    bool is_unreadable;   /* it has syntax errors, so it may be in another language */
    bool ends_too_soon;   /* more text could make it valid */
    String data;          /* input that stands in the file, after the program */
    const void *tree;     /* the syntax tree, for PromptRules.check_again */
} Compilation;

typedef enum { COLOUR_NONE, COLOUR_KEYWORD, COLOUR_NUMBER, COLOUR_STRING } TokenColour;

typedef struct {
    Span span;
    TokenColour colour;
} ColouredToken;

typedef VECTOR(ColouredToken) ColouredTokens;

/* A text is plainly in a language if it has `text` and `with`, and has none of `without`. Case does not
 * matter. `without` may list several texts with | between them. */
typedef struct {
    enum { ANYWHERE, AT_LINE_START } position;
    const char *text, *with, *without;
} Sign;

/* Follows an entry line by line, to tell where it cannot end. */
typedef struct EntryScanner EntryScanner;

struct Machine;

/* What the prompt needs from its language. */
typedef struct {
    /* Checks `tree` under other options. */
    void (*check_again)(Compilation *compilation);
    /* Whether a file is a program. If it is not, it holds entries. This must run on the machine's stack. */
    bool (*is_program)(Memory *memory, String text);
    EntryScanner *(*new_scanner)(Arena *arena);
    void (*add_line)(EntryScanner *scanner, String line);
    bool (*needs_more)(const EntryScanner *scanner);
    /* For a file or a paste: whether this line continues the entry, although the entry could end before it.
     */
    bool (*continues_with)(const EntryScanner *scanner, String line);
    bool (*starts_with_else)(const EntryScanner *scanner);
    /* The standard procedures. These give NULL for an unknown name, and past the last. */
    const Builtin *(*find_procedure)(const char *name, unsigned dialect);
    const Builtin *(*procedure_at)(size_t index, unsigned dialect);
    /* What they remember between calls, as lines of a saved session. Each line starts with "library". */
    void (*save_state)(const struct Machine *machine, Text *out);
    void (*restore_state)(struct Machine *machine, WordReader *line);
} PromptRules;

/* How a language whose types nest writes its values. */
typedef struct {
    const char *nil;
    const char *quote;       /* stands around characters */
    const char *code_prefix; /* stands before the code of a character that cannot be printed */
} ValueWords;

/* Every language gives `name`, `title`, `suffixes`, `keywords`, `pass`, `print_example`, `compile` and
 * `tokens`. The other fields may be left out. Each list ends with NULL or with zeros. */
struct SourceLanguage {
    const char *name;  /* as --source spells it */
    const char *title; /* as a book spells it */
    const char *const *suffixes;
    const char *const *dialects;
    const char *const *keywords;
    /* For editors: the words that are keywords in some programs and names in others. NULL past the last. */
    const char *(*optional_word_at)(size_t index);
    const Sign *signs;
    bool ignores_case;      /* see names_intern_any_case */
    bool has_bytes;         /* its storage is a memory of bytes; see bytes.h */
    bool takes_unchecked;   /* --unchecked turns some of its faults into warnings */
    bool has_mode_clauses;  /* a clause such as "value x" follows the heading */
    bool has_several_files; /* a program may be given in more than one file */

    /* What it has unless the user chooses something else. */
    const char *record;    /* the name of a record; NULL for the default one */
    const char *collector; /* the name of one; NULL for the default one */
    Mode pass;
    const char *part_labels[RECORD_PARTS]; /* what its books call the parts of a record; NULL for the usual */
    ValueWords words;
    const char *print_example; /* a statement that prints x and y, for a hint */

    /* Reports each mistake in `diags`, and sets the results. */
    void (*compile)(Compilation *compilation);
    /* Lists all the tokens, in order. What stands between two tokens is white space or a comment. */
    ColouredTokens (*tokens)(Arena *arena, const Source *source);
    const PromptRules *prompt; /* NULL, except in the language of the prompt */
};

#endif
