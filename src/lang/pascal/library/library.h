/* library.h: what a Pascal program calls while it runs. Each routine is a primitive; see eval/primitive.h. */
#ifndef PASCAL_LIBRARY_LIBRARY_H
#define PASCAL_LIBRARY_LIBRARY_H

#include "eval/primitive.h"
#include "lang/pascal/details.h"
#include "machine/fault.h"
#include "machine/sets.h"

/* Where a standard name comes from. A program gets the last three through `uses`. */
typedef enum { FROM_ISO, FROM_SYSTEM, FROM_MATH, FROM_SYSUTILS, FROM_CRT } PascalUnit;

typedef struct {
    Primitive primitive;
    /* A letter for each parameter: i integer, q integer or qword, r real or integer, R real alone, b Boolean,
     * c character, s string or character, S string variable, F file, T text file; < and > are the standard
     * input and output, which the call leaves out. A last * repeats the letter before it. A last ? is one
     * more operand, which the call gets only under {$I-}. */
    const char *parameters;
    double (*function)(double); /* of a mathematical function */
    PascalUnit unit;
    /* As a parameter, or 0 for a procedure. Also: x extended, l ansistring, = the real type of its first
     * operand. */
    char result;
    bool is_pure; /* if its operands are constants, the checker runs it, with no origin */
} PascalRoutine;

/* A pure routine that the fast tree knows. */
#define KNOWN(its_name, its_unit, its_parameters, its_result, its_run, its_function, its_intrinsic)         \
    {                                                                                                       \
        {.name = (its_name), .run = (its_run), .intrinsic = (its_intrinsic)}, its_parameters, its_function, \
            its_unit, its_result, true                                                                      \
    }
#define PURE(...) KNOWN(__VA_ARGS__, NULL, INTRINSIC_NONE)
#define ROUTINE(its_name, its_unit, its_parameters, its_result, its_run)                          \
    {                                                                                             \
        {.name = (its_name), .run = (its_run)}, its_parameters, NULL, its_unit, its_result, false \
    }

/* Each list ends with zeros. Of several rows with one name, a call takes the first that fits. */
extern const PascalRoutine pascal_number_routines[], pascal_string_routines[], pascal_file_routines[];

/* The checker calls the following for operators and for routines with rules of their own. */

/* numbers.c */
extern const PascalRoutine pascal_to_single;          /* (real) */
extern const PascalRoutine pascal_unsigned_operation; /* (qword, qword, Operator) */
extern const PascalRoutine pascal_wrapping_operation; /* (integer, integer, Operator); it is +, - or * */
extern const PascalRoutine pascal_unsigned_to_real;   /* (qword) */
extern const PascalRoutine pascal_is_nil;             /* (procedure or dynamic array) */

/* sets.c. A member is two operands: the ends of a range, or one value and ONE_MEMBER. */
extern const PascalRoutine pascal_set_of;        /* (members…) */
extern const PascalRoutine pascal_is_among;      /* (value, members…) */
extern const PascalRoutine pascal_is_in;         /* (value, set) */
extern const PascalRoutine pascal_set_operation; /* (set, set, Operator) */
extern const PascalRoutine pascal_narrow_set;    /* (set): its members must fit the type of the result */

/* strings.c */
extern const PascalRoutine pascal_concatenate; /* (texts…): as a string, or as an array of characters */
extern const PascalRoutine pascal_extend;      /* (long string variable, texts…): adds them at its end */
extern const PascalRoutine pascal_unshare;     /* (long string): the variable, with characters of its own */
extern const PascalRoutine pascal_compare;     /* (text, text): -1, 0 or 1 */
extern const PascalRoutine pascal_place_among; /* (text, texts…): the first that is equal, from 1; or 0 */
extern const PascalRoutine pascal_substring;   /* (text, first, last) */
extern const PascalRoutine pascal_length;      /* (text) */
extern const PascalRoutine pascal_resize;      /* (string variable, length) */
extern const PascalRoutine pascal_value_of;    /* (text): the number in it, or 0 */
extern const PascalRoutine pascal_bad_place;   /* (text, is real): where it stops being a number, or 0 */

/* files.c, read.c and write.c. A file is a variable, or else one of these numbers. */
enum { STANDARD_INPUT = 1, STANDARD_OUTPUT, STANDARD_ERROR };
extern const PascalRoutine pascal_connect;      /* (file variable, number of a standard file) */
extern const PascalRoutine pascal_buffer;       /* (file): the variable f^ */
extern const PascalRoutine pascal_next_element; /* (file): the same, but it must hold an element */
extern const PascalRoutine pascal_read;         /* (file): a number or a character */
extern const PascalRoutine pascal_read_string;  /* (file, variable) */
extern const PascalRoutine pascal_read_line;    /* (file) */
extern const PascalRoutine pascal_write;        /* (file, value [, width [, places]]) */
extern const PascalRoutine pascal_write_line;   /* (file) */
extern const PascalRoutine pascal_show;         /* (value): as the pictures show it */
extern const PascalRoutine pascal_str;          /* (string variable, value [, width [, places]]) */

/* bytes.c */
/* A stretch is two operands: a variable, and the number of elements that lie in a row from there. */
extern const PascalRoutine pascal_fill;          /* (stretch, bytes, value, bytes of that value) */
extern const PascalRoutine pascal_move;          /* (stretch, stretch, bytes) */
extern const PascalRoutine pascal_pack;          /* (unpacked array, index, packed array variable) */
extern const PascalRoutine pascal_unpack;        /* (packed array, unpacked array variable, index) */
extern const PascalRoutine pascal_copy_elements; /* (array, dynamic array of the same length) */
/* (dynamic array, first, count): moves them to its start, and gives their number */
extern const PascalRoutine pascal_keep_elements;
/* For VariantPart.carry_bytes. */
void pascal_carry_bytes(Machine *machine, const Arm *from, const Arm *to, Cell *record);
/* Sets the size and the alignment that a record has in Free Pascal. */
void pascal_measure_record(PascalDetails *details, const FieldList *fields);
/* Between a variable and the bytes that it has in Free Pascal. */
void pascal_to_bytes(PrimitiveCall *call, const DataType *type, Cell *cells, uint8_t *bytes);
void pascal_from_bytes(PrimitiveCall *call, const DataType *type, Cell *cells, uint8_t *bytes);

/* For the files of the library. */

/* The characters of a string, a character or an array of characters, each in a cell. */
typedef struct {
    const Cell *cells;
    size_t length;
} Characters;

static inline char character_at(Characters text, size_t index)
{
    return text.cells[index].integer == UNASSIGNED ? '\0' : (char)text.cells[index].integer;
}

/* The text of an operand, for the message of a fault. */
const char *pascal_quote_operand(const PrimitiveCall *call, size_t operand);
Characters pascal_characters(PrimitiveCall *call, size_t operand);
/* Puts the text into a string variable among the operands, after its first `kept` characters. */
void pascal_store_string(PrimitiveCall *call, size_t operand, size_t kept, String text);
/* Reads a number as `val` does. Returns 0, or the place of the first wrong character, from 1. */
size_t pascal_parse_number(const char *text, bool is_real, Cell *number);
/* A fault in a pure routine. If it is the checker that runs the routine, this clears call->expr and returns.
 */
void pascal_refuse(PrimitiveCall *call, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool runs_iso(const PrimitiveCall *call)
{
    return call->expr->point.scope->procedure->dialect == PASCAL_DIALECT_ISO;
}

#endif
