/* diag.h: messages as data. They live in the list's arena; nothing here prints. */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include "base/source.h"

enum { ERROR_LIMIT = 20 }; /* errors kept from one text, and as many warnings */

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_FAULT } Severity;

typedef struct Diag {
    Severity severity;
    Span span;
    const char *message;
    Arena *arena;
    VECTOR(struct Diag *) notes;
} Diag;

/* An empty list is (Diags){.arena = arena}. */
typedef struct {
    Arena *arena;
    VECTOR(Diag *) list;
    size_t errors, warnings; /* those past the limit are counted but not kept */
} Diags;

/* These translate the format. They return NULL past the limit, and diag_note accepts that. */
Diag *diag_add(Diags *diags, Severity severity, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Diag *diag_vadd(Diags *diags, Severity severity, Span span, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);
#define diag_error(diags, ...) diag_add(diags, SEVERITY_ERROR, __VA_ARGS__)
void diag_note(Diag *diag, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

bool diags_full(const Diags *diags);
/* Orders the messages of each file by their place. */
void diags_sort(Diags *diags);
/* "FILE:LINE:COLUMN: error: …", the source line and a caret; then the same for each note. */
void diag_render(const Diag *diag, bool colour, Text *text);

#endif
