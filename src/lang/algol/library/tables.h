/* tables.h: what the files of the library share. */
#ifndef ALGOL_LIBRARY_TABLES_H
#define ALGOL_LIBRARY_TABLES_H

#include "lang/algol/library/io.h"
#include "lang/algol/library/library.h"

enum { MOST_ALIASES = 2 };

/* Everything in which one ALGOL 60 system differs from the default. Any member may be zero. */
typedef struct {
    const Symbols *symbols;
    unsigned styles;                                     /* of its keywords, beside those of its symbols */
    const Builtin *procedures;                           /* they hide the common procedures */
    int64_t inputs[MOST_ALIASES], outputs[MOST_ALIASES]; /* its numbers for standard input and output */
    void (*write)(const Call *call, int64_t channel, String bytes); /* all its output goes through this */
    const char *ten;                                                /* in the data, beside the common ones */
    const char *separators;   /* of numbers in the data, beside white space */
    bool numbers_hold_blanks; /* in the data, a blank does not end a number */
} DialectRules;

extern const DialectRules nase_dialect, x1_dialect, cdc_dialect, kdf9_dialect, edinburgh_dialect, ibm_dialect;

/* The procedures that every dialect has. Each table ends with a NULL name. */
extern const Builtin standard_procedures[], marst_procedures[], nase_procedures[], jff_procedures[];
extern const Builtin racket_procedures[], x1_procedures[], knuth_procedures[], heap_procedures[];

#define PROCEDURE(its_name, its_parameters, function, its_help)                                   \
    {                                                                                             \
        .name = (its_name), .parameters = (its_parameters), .run = (function), .help = (its_help) \
    }
#define FUNCTION(type, its_name, its_parameters, function, its_help)                             \
    {                                                                                            \
        .name = (its_name), .result = (type), .parameters = (its_parameters), .run = (function), \
        .help = (its_help)                                                                       \
    }

/* registry.c: the dialect of the text that holds the call. */
const DialectRules *call_dialect(const Call *call);

/* heap.c: how the prompt shows a reference. */
void put_object(const Call *call, Reference reference);

/* standard.c: procedures that several systems have, under different names. */
void run_inchar(Call *call);
void run_outchar(Call *call);
void run_random(Call *call);
void run_set_random(Call *call);
void run_processor_time(Call *call);
/* The next actual as an integer or a real, whichever it is. */
Value take_number(Call *call);

#endif
