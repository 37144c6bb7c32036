/* compare.h: runs one program, or one entry, under each of several variants, and gives the results as data.
 * Every run reads the same input, has a limit of steps, and changes no file. Nothing here prints. */
#ifndef SESSION_COMPARE_H
#define SESSION_COMPARE_H

#include "machine/heap/free_list.h"
#include "session/variant.h"

/* What the command line or a browser supplies to code that opens sessions for it. */
typedef struct {
    Host host;
    Session *(*open_session)(const Settings *settings, Host host); /* NULL, with a message, if it fails */
    void (*close_session)(Session *session);
    bool (*take_interrupt)(void); /* whether the user has asked to stop since the last call */
} Frontend;

typedef struct {
    Frontend frontend; /* its host gives the input, and gets the program's errors and warnings once */
    Settings settings;
    Variants variants;
    Request request;  /* if it has a watcher, the runs have probes; a throw from its `start` ends them all */
    Session *session; /* for an entry: each run uses this session, and is then undone */

} CompareRequest;

/* What a run wrote to one channel. */
typedef struct {
    String text;
    bool is_cut;   /* the run wrote more than this */
    uint64_t hash; /* of all that it wrote */
} ChannelOutput;

typedef struct {
    const char *name; /* an array's name includes its bounds */
    const char *value;
} FinalValue;

/* The heap at the end of a run, or at its fault. */
typedef struct {
    bool exists;
    Chunks free;
    uint32_t live, leaked; /* cells in the blocks that the roots lead to, and in the other blocks */
    uint64_t collections;
} FinalHeap;

/* The error or fault that ended a run. */
typedef struct {
    const char *full_text;  /* with the source line and the notes; "" if the run ended well */
    const char *first_line; /* "FILE:6:5: fault: …" */
    const char *message;    /* without the place and the severity */
    Severity severity;
    size_t line; /* 0 if the line alone does not tell the place */
} RunProblem;

typedef struct {
    Variant variant;
    Settings settings;
    Outcome outcome;
    int exit_status;
    ChannelOutput outputs[CHANNEL_COUNT];
    RunProblem problem;
    VECTOR(FinalValue) values; /* of the outermost variables, if the run printed nothing */
    uint64_t values_hash;      /* it also covers the elements that `values` leaves out */
    FinalHeap heap;            /* only if the list names a fit or a collector */
} ComparedRun;

/* The formals of one procedure that have a clause such as "value x, y", so that no variant changes them. */
typedef struct {
    const char *procedure;
    size_t line;
    Mode mode;
    const char *formals; /* "x, y" */
} FixedFormals;

typedef struct {
    Variants variants;
    VECTOR(ComparedRun) runs;
    VECTOR(FixedFormals) fixed; /* the first few */
    bool has_varied_formal;     /* some formal had different modes in different runs */
    bool has_named_formal;      /* --pass gives some formal its mode by name */
} Comparison;

/* The results live in the arena. The outcome is DONE if at least one run was accepted, whatever happened in
 * it. After an interrupt, the comparison holds the runs up to and including the interrupted one. */
Outcome compare_runs(Arena *arena, const CompareRequest *request, Comparison *comparison);

#endif
