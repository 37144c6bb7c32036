/* tables.h: what the files of the library share. */
#ifndef LIBRARY_TABLES_H
#define LIBRARY_TABLES_H

#include "eval/builtin.h"
#include "machine/fault.h"

/* Each table ends with a NULL name. A dialect's table hides the entries of the others. */
extern const Builtin standard_procedures[], marst_procedures[], jff_procedures[], racket_procedures[];
extern const Builtin nase_procedures[], nase_dialect[], x1_procedures[], x1_dialect[];
extern const Builtin show_procedure;

#define PROCEDURE(its_name, its_parameters, function, its_help)                                   \
    {                                                                                             \
        .name = (its_name), .parameters = (its_parameters), .run = (function), .help = (its_help) \
    }
#define FUNCTION(type, its_name, its_parameters, function, its_help)                             \
    {                                                                                            \
        .name = (its_name), .result = (type), .parameters = (its_parameters), .run = (function), \
        .help = (its_help)                                                                       \
    }

/* transput.c: a failure in any of these is a fault. */
void put_bytes(const Call *call, int64_t channel, const char *bytes, size_t length);
void put_string(const Call *call, int64_t channel, String string);
void put_text(const Call *call, int64_t channel, const char *text);
/* For short results: a number or two. */
void put_format(const Call *call, int64_t channel, const char *format, ...) PRINTF_LIKE(3, 4);
void put_blanks(const Call *call, int64_t channel, int64_t count);
/* As outinteger and outreal write it, without their blank. */
void put_value(const Call *call, int64_t channel, Value value);
/* A byte, or EOF. */
int get_byte(const Call *call, int64_t channel);
Value get_number(const Call *call, int64_t channel, Type type);

/* standard.c */
/* Sets the result to the next random real in [0, 1). */
void next_random(Call *call);

static inline Value integer_value(int64_t integer)
{
    return (Value){.type = TYPE_INTEGER, .cell.integer = integer};
}

#endif
