/* grammar.h: the shapes that programs are made of.
 *
 * No symbol table is needed, because a name has the same kind and type wherever it is declared, and the
 * outermost block declares them all. Inner blocks and formals hide them at random.
 *
 * In a shape, "$x" stands for one of the shapes of rule x, "&x" is the same but is remembered, and "~"
 * repeats what was remembered. "$B" is a block. "$$" is the end of a line. */
#ifndef GENERATOR_GRAMMAR_H
#define GENERATOR_GRAMMAR_H

#define SHAPES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each list ends with NULL. A shape that is listed twice is twice as likely. */
typedef struct {
    const char *const *leaves;
    const char *const *branches; /* for when there is depth to spare */
    const char *const *risks;    /* likely to fault */
} Rule;

typedef struct {
    const char *name, *specifier;
} Formal;

enum { MOST_FORMALS = 3 };

typedef struct {
    const char *type, *name;
    const char *result; /* a shape, for a function */
    Formal formals[MOST_FORMALS + 1];
    const char *leaf; /* another shape for the result, which calls no random procedure; or NULL */
} Heading;

extern const Rule grammar_rules[128];
/* Shapes, then NULL. */
extern const char *const grammar_declarations[];
/* The last has no name. */
extern const Heading grammar_headings[];
/* The start and the end of the outermost block. */
extern const char grammar_prologue[], grammar_first_values[], grammar_epilogue[];

/* objects.c: what a program with classes has in addition. */
extern const Rule object_rules[128];
extern const Heading object_headings[];
extern const char object_declarations[], object_first_values[], object_last_values[];

#endif
