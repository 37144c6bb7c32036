/* build.h: turns a checked unit into nodes for one machine, and runs them. */
#ifndef EVAL_BUILD_H
#define EVAL_BUILD_H

#include "check/checked.h"
#include "machine/observer.h"

typedef struct {
    bool fuses;          /* ignored when the machine is probed */
    bool searches;       /* declarations may be looked up by name at run time */
    bool moves_elements; /* some own array may be resized */
} BuildOptions;

/* A unit that is ready to run. It lives in the builder's arena. */
typedef struct {
    const Checked *checked;
    struct Routine *main;
    VECTOR(Stop *) stops; /* with probes, in the order of the text */
    bool has_declared;    /* the run got past the declarations that are to be kept */
} Image;

/* The tree gets probes if the machine is probed, and counts steps if the machine has a limit on them. */
Image *build_unit(Arena *arena, Machine *machine, const Checked *checked, BuildOptions options);

/* Each of these throws the outcome of a run that does not reach its end. */
void run_program(Machine *machine, Image *image);
void run_entry(Machine *machine, const Image *image);
/* As if called by the code at `site`, whose environment is `sp`. */
void run_inquiry(Machine *machine, const Image *image, const Site *site, Cell *sp);

#endif
