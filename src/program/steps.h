/* steps.h: a calling sequence and a return sequence, as lists of steps.
 *
 * Books divide the work of a call differently between the caller and the callee, so each record names its
 * lists. eval/sequence.c takes the steps, the trace, the page and the debugger tell them, and
 * view/quadruples/sequences.c writes them as instructions. */
#ifndef PROGRAM_STEPS_H
#define PROGRAM_STEPS_H

#include "program/symbol.h"

typedef enum { CALLER, CALLEE } Actor;

typedef enum {
    STEP_STORE,        /* fills the part; for the display, only its last entry */
    STEP_PUSH,         /* the same, and TOP rises over each filled cell; a result only gets its room */
    STEP_SET_SP,       /* to the new record */
    STEP_SET_TOP,      /* to the end of that record */
    STEP_JUMP,         /* to the callee */
    STEP_COPY_DISPLAY, /* all the entries but the last */
    STEP_SET_DISPLAY,  /* the entry of the one display for the callee's level */

    STEP_GIVE_RESULT,     /* in a register */
    STEP_LEAVE_RESULT,    /* in its cell */
    STEP_RESTORE_DISPLAY, /* that entry of the one display */
    STEP_RESTORE_STATE,
    STEP_LOWER_TOP,   /* to where it was before STEP_SET_TOP */
    STEP_RESTORE_TOP, /* to where it was before the call */
    STEP_RESTORE_SP,
    STEP_JUMP_BACK,
    STEP_TAKE_RESULT,

    /* These are in no list. A run reports them where they are needed. */
    STEP_FOLLOW_LINKS, /* access links, to reach a name */
    STEP_PROTECT,      /* TOP rises over the filled formals, because the next actual may make a call */
    STEP_UNPROTECT,    /* and it comes down again */
} StepKind;

/* A step is taken only if the record has its part. */
typedef struct {
    Actor actor : 8;
    StepKind kind : 8;
    RecordPart part : 8;
} SequenceStep;

enum { MOST_STEPS = 20 };

typedef struct {
    SequenceStep items[MOST_STEPS];
    size_t count;
} StepList;

typedef struct Sequences {
    StepList call, back;
} Sequences;

/* The callee stores the return address and moves SP, as in the book by Chen Huowang. */
extern const Sequences callee_links;
/* The caller stores all the links and moves SP, as in the books by Wirth and by Aho and others. */
extern const Sequences caller_links;
/* The same, but the caller also pushes the actuals and pops them, as in the book by Chen Yiyun. */
extern const Sequences caller_pushes;

/* The steps that a call of the procedure takes. It may be NULL, for a callee that is not known. */
Sequences sequences_for(const Scheme *scheme, const Procedure *callee);

#endif
