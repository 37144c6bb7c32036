/* session.h: a machine, with everything that has been declared on it. Text goes in; output and messages
 * leave through the host. Sessions share nothing, never print and never exit. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "eval/build.h"
#include "program/source_language.h"

#define DEFAULT_MEMORY ((size_t)1 << 30)

/* All zero gives the defaults. They may change between requests, except for max_memory, seed and scheme. */
typedef struct {
    const SourceLanguage *language; /* of programs; see settings_choose_language */
    bool has_pass;                  /* the user has chosen `pass` */
    bool takes_any_record;          /* the user has not chosen the record */
    Mode pass;                      /* for procedures declared from now on */
    FormalModes formal_modes;       /* the caller keeps them alive */
    bool dynamic_scope, binds_shallow;
    bool is_strict;
    bool is_unchecked;
    bool has_collector; /* the user has chosen it */
    bool is_probed;     /* observers are to see more than faults */
    bool tells_steps;   /* and also the steps of each call; this needs is_probed */
    bool no_fuse;
    bool colour;
    const char *dialect;  /* NULL lets the text decide */
    LibraryFiles library; /* it cannot change between requests */
    FileAccess files;
    Scheme scheme;
    DataModelKind data_model;
    HeapOptions heap; /* the caller keeps its chunks alive; they may not change */
    size_t max_memory;
    /* For each request. 0 is no limit. */
    uint64_t max_steps, max_output;
    double max_seconds;
    uint64_t seed;
} Settings;

/* Completes the settings for a program in this file. Unless `language` is set, the suffix chooses it.
 * The language then gives its own mode, record and collector, where the user has chosen none. `path` may be
 * NULL. */
void settings_choose_language(Settings *settings, const char *path);

typedef struct {
    struct Session *session;
    const CompiledUnit *compiled;
    size_t index;    /* among the runs of a comparison; otherwise 0 */
    Outcome outcome; /* once it has ended */
} WatchedRun;

/* Each function is optional. It is called on the machine's stack, and may allocate from the session's memory
 * and throw. */
typedef struct {
    /* After a check without errors. It may change the checked tree, or report errors. */
    void (*checked)(void *context, Compilation *compilation);
    /* Before the run, also when there is to be none. */
    void (*start)(void *context, const WatchedRun *run);
    void (*printed)(void *context, String bytes);
    /* After a run, however it went, while its compiled unit and what it has declared can still be looked at.
     */
    void (*finish)(void *context, const WatchedRun *run);
    void *context;
} RunWatcher;

typedef struct {
    const Input *inputs; /* the files of one program, or one entry; the session copies what it keeps */
    size_t count;
    bool is_entry;
    bool is_replayed; /* from a saved session, so it may have followed entries that were not saved */
    /* The outermost declarations stay, for later entries. Those of an entry stay if it ends well;
     * those of a program as soon as they have been made. */
    bool keeps;
    bool may_continue; /* text that only ends too soon gives OUTCOME_INCOMPLETE, and no message */
    bool only_checks;

    /* A note tells of each name that is hidden while something still uses it. But there is none for a user
     * that is about to be replaced: any user at all, or one from this very file whose id is below
     * `loaded_before`. */
    bool mends_users;
    size_t loaded_before;

    RunWatcher watcher;
    /* Optional. It takes the place of the run, and makes the declarations in its own way. */
    void (*declare)(void *context, CompiledUnit *compiled);
    void *declare_context;
} Request;

/* A unit whose declarations were kept, with what it takes to check it again. */
typedef struct {
    const void *tree;
    CheckOptions options;
} KeptUnit;

/* A declaration that has outlived its unit. All zero for any other. */
typedef struct {
    const Symbol *symbol;
    size_t unit;         /* an index in the kept units */
    Span text;           /* it has no source unless the language is that of the prompt */
    const Symbol *hides; /* what the name meant before, or NULL */
    SymbolList used;     /* the kept declarations that its text names */
    SymbolList users;    /* those whose text names it, under static scope */
} Declaration;

/* The checked and built form of all kept units. It is made again when the settings call for other nodes. */
typedef struct {
    Arena arena;
    Environment environment; /* the names that an entry sees; its scope is NULL until something is kept */
    VECTOR(const CompiledUnit *) units;
    VECTOR(Declaration) declarations; /* by the id of a symbol; see declarations.h */
    bool is_probed, counts_steps, is_complete;
} KeptCode;

typedef struct Session {
    Memory memory; /* whatever is allocated here is freed with the session */
    Settings settings;
    Machine machine;
    Arena lasting;
    Lasting shared; /* by all its compilations */
    VECTOR(KeptUnit) kept;
    KeptCode code;
    Cell *top; /* the last cell that the kept units use */
    bool has_macros, uses_heap;
    Text *fast_listing; /* for tests; see FastOptions */
} Session;

/* NULL if there is no memory. `allocate` may be NULL. */
Session *session_new(const Settings *settings, Host host, Allocator *allocate, void *allocator_context);
void session_free(Session *session);

/* Checks and runs the text. Every outcome but DONE, STOPPED and a wanted INCOMPLETE comes with a message.
 * Whatever happens, what was kept before is still there. */
Outcome session_run(Session *session, const Request *request);
/* The exit status of the run that has just ended in this way. A program that stops itself may choose it. */
static inline int session_exit_status(const Session *session, Outcome outcome)
{
    return outcome == OUTCOME_STOPPED ? session->machine.exit_status : outcome_status(outcome);
}

/* Runs an entry with every procedure under `variant`'s mode and scope rule, and with `host` for its input and
 * output. Then puts all variables back as they were. The entry's declarations are seen only by the watcher.
 */
Outcome session_run_and_undo(Session *session, const Request *request, const Settings *variant, Host host);

/* Only from an observer: runs an entry as if it stood at the event's place, unobserved. */
Outcome session_eval_at_breakpoint(Session *session, const Request *request, const ProgramPoint *point,
                                   Cell *sp);

/* Only from an observer: hands the host the messages of the run now, such as that of the event's fault. */
void session_send_messages(Session *session);

/* Between requests, calls work(context) on the machine's stack with the code up to date. It may throw. */
Outcome session_inspect(Session *session, void (*work)(void *), void *context);

/* The caller keeps the observer alive until it is removed or the session is freed. */
void session_add_observer(Session *session, Observer *observer);
void session_remove_observer(Session *session, Observer *observer);

/* Ends the request that is running with OUTCOME_INTERRUPTED. Safe in a signal handler or another thread. */
void session_interrupt(Session *session);

#endif
