/* The parts that sentences are made of: quotations and names. */
#include <string.h>

#include "view/trace/narration.h"

enum { QUOTED_COLUMNS = 60 };

const char *quoted_text(Arena *arena, const ProgramPoint *point)
{
    return arena_excerpt(arena, span_text(point->span), QUOTED_COLUMNS);
}

const char *used_formal(Arena *arena, const EventOrigin *use)
{
    return use->symbol ? use->symbol->name->text : quoted_text(arena, use->point);
}

const char *text_and_name(Arena *arena, const char *text, const char *name)
{
    size_t length = strlen(text);

    /* The name may go on to say whose variable it is: "i of swap". */
    if (strncmp(text, name, length) == 0 && (!name[length] || name[length] == ' '))
        return name;
    return arena_format(arena, "%s → %s", text, name);
}

const ClosureCode *formal_code(const Machine *machine, const CellRange *formal)
{
    const Cell *cell = formal_find_cell(machine, formal, FORMAL_CODE);

    cell = cell ? cell : formal_find_cell(machine, formal, FORMAL_STRING);
    return cell ? cell->code : NULL;
}

const char *procedure_title(const Procedure *procedure)
{
    return procedure->level ? procedure->shown_name : _("the program");
}
