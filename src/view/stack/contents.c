#include "view/stack/contents.h"

#include "machine/heap/object.h"
#include "view/stack/caption.h"
#include "view/stack/data_rows.h"

static const char *const nothing = N_("none");

const char *contents_code(Arena *arena, const ClosureCode *code)
{
    if (!code->argument && code->symbol)
        return caption_identifier(arena, code->symbol->name->text);
    return arena_excerpt(arena, span_text(code->point->span), QUOTE_WIDTH);
}

void contents_point(Arena *arena, const Machine *machine, Row *row, PointerKind pointer, const Cell *target,
                    const Language *language)
{
    row->value = translated(language, nothing);
    if (!target)
        return;
    row->pointer = pointer;
    row->points_to = shown_address(machine, target);
    row->value = caption_address(arena, row->points_to);
}

/* A cell that is no longer in use may hold any bits at all. */
static void follow_reference(Arena *arena, const Heap *heap, Row *row, Reference reference,
                             const Language *language)
{
    if (reference == NONE_REFERENCE || reference_address(reference) >= heap->size)
        return;
    if (!heap_key_fits(heap, reference)) {
        row->is_dangling = true;
        row->detail = caption_join(arena, row->detail, translated(language, "dangling"));
    } else if (heap_has_object(heap, reference) || heap_is_moving(heap)) {
        row->pointer = POINTER_REFERENCE;
        row->points_to = HEAP_ORIGIN + reference_address(reference);
    }
}

static void read_code(Arena *arena, Row *row, const ClosureCode *code, const Language *language)
{
    row->value = code ? contents_code(arena, code) : translated(language, "evaluated");
    if (code && code->argument && code->kind == KIND_SIMPLE)
        row->detail = caption_join(arena, row->detail, "thunk");
}

static const char *return_text(Arena *arena, const ProgramPoint *point, const Language *language)
{
    return point && point->span.source ? caption_line(arena, span_line(point->span), language)
                                       : translated(language, nothing);
}

/* Under shallow access, a cell may hold the value of a variable of another record. */
static void name_owner(Arena *arena, Row *row, const CellRange *range, const Language *language)
{
    const Procedure *owner = procedure_as_written(range->symbols[0]->scope->procedure);

    if (range->is_saved) {
        row->part = "saved";
        row->label = arena_format(arena, translated(language, "saved %s"), row->name);
    }
    if (range->owner) {
        row->owner = caption_identifier(arena, owner->name);
        /* TRANSLATORS: a variable, and the procedure that declares it */
        row->detail = arena_format(arena, translated(language, "the %s of %s"), row->name,
                                   caption_procedure(arena, owner, language));
    }
}

Row contents_row(Arena *arena, const Machine *machine, const CellRange *range, size_t index,
                 const Language *language)
{
    Row row = caption_row(arena, range, index, language);
    CellContents contents = range_contents(machine, range, index);

    if (range->is_saved || range->is_name_cell)
        name_owner(arena, &row, range, language);
    switch (contents.what) {
    case HOLDS_NOTHING:
        if (range->role == ROLE_STATE)
            row.value =
                contents.cell->integer ? translated(language, "saved") : translated(language, nothing);
        break;
    case HOLDS_UNASSIGNED: row.value = "?"; break;
    case HOLDS_VALUE: row.value = value_text(arena, contents.type, *contents.cell); break;
    case HOLDS_ADDRESS:
        contents_point(arena, machine, &row, contents.pointer, contents.target, language);
        row.target_type = range->datatype;
        if (range->datatype && !contents.target)
            row.value = "";
        break;
    case HOLDS_CODE: read_code(arena, &row, contents.cell->code, language); break;
    case HOLDS_DATA: data_contents(arena, machine, &row, &contents, language); break;
    case HOLDS_CLASS:
        row.value = caption_identifier(arena, object_class(machine, contents.cell)->class->name);
        break;
    case HOLDS_RETURN: row.value = return_text(arena, contents.cell->point, language); break;
    }
    if (contents.what == HOLDS_VALUE && contents.type == TYPE_REFERENCE)
        follow_reference(arena, &machine->heap, &row, contents.cell->integer, language);
    return row;
}
