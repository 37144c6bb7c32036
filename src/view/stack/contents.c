#include "view/stack/contents.h"

#include <inttypes.h>

#include "machine/marks.h"
#include "view/stack/caption.h"

static const char nothing[] = "none";

typedef struct {
    Arena *arena;
    const Machine *machine;
    Language language;
    const Cell *cell;
    Row row;
} Reading;

const char *contents_value(Arena *arena, const Machine *machine, Type type, const Cell *cell)
{
    return is_unassigned(machine, cell) ? "?" : value_text(arena, type, *cell);
}

const char *contents_code(Arena *arena, const Actual *code)
{
    if (!code->argument && code->symbol)
        return caption_identifier(arena, code->symbol->name->text);
    return arena_excerpt(arena, span_text(code->point->span), QUOTE_WIDTH);
}

static void read_value(Reading *reading, Type type)
{
    reading->row.value = contents_value(reading->arena, reading->machine, type, reading->cell);
}

static void read_count(Reading *reading)
{
    reading->row.value = value_text(reading->arena, TYPE_INTEGER, *reading->cell);
}

static void point(Reading *reading, PointerKind kind, const Cell *target)
{
    reading->row.value = nothing;
    if (!target)
        return;
    reading->row.pointer = kind;
    reading->row.points_to = machine_address(reading->machine, target);
    reading->row.value = arena_format(reading->arena, "%" PRId64, reading->row.points_to);
}

static void read_return(Reading *reading)
{
    const ProgramPoint *point = reading->cell->point;

    reading->row.value = nothing;
    if (point && point->span.source)
        reading->row.value = caption_line(reading->arena, span_line(point->span), reading->language);
}

static void read_code(Reading *reading)
{
    const Actual *code = reading->cell->code;

    if (!code) {
        reading->row.value = translated(reading->language, "evaluated");
        return;
    }
    reading->row.value = contents_code(reading->arena, code);
    if (code->argument && code->kind == KIND_SIMPLE)
        reading->row.detail = caption_join(reading->arena, reading->row.detail, "thunk");
}

static void read_formal(Reading *reading, const Piece *piece, size_t index)
{
    switch (formal_part(piece, index)) {
    case FORMAL_VALUE: read_value(reading, piece->type); break;
    case FORMAL_ADDRESS:
    case FORMAL_DOPE: point(reading, POINTER_DATA, reading->cell->address); break;
    case FORMAL_CODE:
    case FORMAL_STRING: read_code(reading); break;
    case FORMAL_ENVIRONMENT: point(reading, POINTER_ENVIRONMENT, reading->cell->address); break;
    case FORMAL_SPARE: break;
    }
}

/* Until its array has been given room, a dope vector holds nothing that can be relied on. */
static void read_dope(Reading *reading, size_t index)
{
    const Cell *elements = (reading->cell - index)[DOPE_ELEMENTS].address;

    if (!elements)
        reading->row.value = "?";
    else if (index == DOPE_ELEMENTS)
        point(reading, POINTER_DATA, elements);
    else
        read_count(reading);
}

Row contents_row(Arena *arena, const Machine *machine, const Piece *piece, size_t index, Language language)
{
    const Cell *cell = machine->base + piece->address + index;
    const Symbol *symbol = piece_symbol(piece, index);
    Reading reading = {arena, machine, language, cell, caption_row(arena, piece, index, language)};

    switch (piece->role) {
    case ROLE_TOP:
    case ROLE_OLD_TOP: point(&reading, POINTER_TOP, cell->address); break;
    case ROLE_OLD_SP: point(&reading, POINTER_CONTROL, cell->address); break;
    case ROLE_RETURN: read_return(&reading); break;
    case ROLE_GLOBAL_DISPLAY: point(&reading, POINTER_COPIED_FROM, cell->address); break;
    case ROLE_COUNT: read_count(&reading); break;
    case ROLE_FORMAL: read_formal(&reading, piece, index); break;
    case ROLE_DISPLAY: point(&reading, POINTER_DISPLAY, cell->address); break;
    case ROLE_DYNAMIC_LINK: point(&reading, POINTER_SEARCH, cell->link ? cell->link->record : NULL); break;
    case ROLE_DOPE: read_dope(&reading, index); break;
    case ROLE_RESULT:
    case ROLE_LOCAL:
    case ROLE_TEMPORARY:
    case ROLE_ELEMENT:
        if (symbol)
            read_value(&reading, piece->type == TYPE_NONE ? symbol->type : piece->type);
        else
            reading.row.value = "?";
        break;
    case ROLE_UNUSED: break;
    }
    return reading.row;
}
