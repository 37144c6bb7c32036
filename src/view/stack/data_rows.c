#include "view/stack/data_rows.h"

#include "machine/data_text.h"
#include "machine/heap/object.h"
#include "view/stack/caption.h"

const char *data_cell_name(Arena *arena, const CellRange *range, size_t index, const DataType *wanted)
{
    const char *path = range_part(range, index, (PartQuery){.arena = arena, .wanted = wanted}).path;

    if (range->symbols)
        return caption_identifier(arena, arena_format(arena, "%s%s", range->symbols[0]->name->text, path));
    return range->label ? range->label : caption_identifier(arena, path + (*path == '.'));
}

static void name_part(Arena *arena, Row *row, const char *part, const Language *language)
{
    row->part = part;
    row->label = arena_format(arena, "%s%s%s", row->name, *row->name ? " " : "", translated(language, part));
}

void data_caption(Arena *arena, Row *row, const CellRange *range, size_t index, const Language *language)
{
    DataPart part = range_part(range, index, (PartQuery){0});
    int64_t within = (int64_t)index - part.offset;

    if (part.kind == DATA_PART_VALUE && part.type->kind == DATA_PROCEDURE) {
        name_part(arena, row, within == CLOSURE_CODE ? "code" : "environment", language);
        return;
    }
    row->address -= within;
    row->count = (size_t)part.size;
    row->is_whole = true;
    if (part.kind != DATA_PART_VALUE)
        name_part(arena, row, part.kind == DATA_PART_ARM ? N_("variant") : "unused", language);
    else if (!*row->name)
        row->label = translated(language, "value");
}

/* The labels that choose the arm say most about it. */
static const char *arm_text(Arena *arena, const Machine *machine, const Arm *arm)
{
    const Member *tag = arm->part->tag;

    if (tag && arm->labels.count)
        return ordinal_text(arena, machine->language, tag->type, arm->labels.items[0].low);
    return arm->fields.members.count ? arm->fields.members.items[0]->name->text : "()";
}

static void follow_pointer(Arena *arena, const Machine *machine, Row *row, Pointer pointer,
                           const DataType *target, const Language *language)
{
    const Heap *heap = &machine->heap;
    bool is_whole = reference_address(pointer) < heap->size;

    if (pointer == NIL || pointer == UNASSIGNED)
        return;
    if (is_whole ? !heap_key_fits(heap, pointer)
                 : !pointer_target(machine, pointer, target ? target->size : 1)) {
        row->is_dangling = true;
        row->detail = caption_join(arena, row->detail, translated(language, "dangling"));
        return;
    }
    row->pointer = is_whole ? POINTER_REFERENCE : POINTER_DATA;
    row->points_to = is_whole ? HEAP_ORIGIN + reference_address(pointer)
                              : shown_address(machine, pointer_address(machine, pointer));
    row->target_type = target;
}

static void read_environment(Arena *arena, const Machine *machine, Row *row, const Cell *value,
                             const Language *language)
{
    Pointer environment = value[CLOSURE_ENVIRONMENT].integer;

    if (!data_procedure(machine, value) || environment == NIL)
        return;
    row->value = caption_address(arena, shown_address(machine, pointer_address(machine, environment)));
    follow_pointer(arena, machine, row, environment, NULL, language);
    if (row->pointer != POINTER_NONE)
        row->pointer = POINTER_ENVIRONMENT;
}

void data_contents(Arena *arena, const Machine *machine, Row *row, const CellContents *contents,
                   const Language *language)
{
    const DataPart *part = &contents->part;
    const Cell *cell = contents->cell;

    if (part->kind == DATA_PART_ARM) {
        const Arm *arm = data_active_arm(part->variants, cell - part->variants->offset);

        row->value = arm ? caption_identifier(arena, arm_text(arena, machine, arm)) : "?";
    } else if (part->kind != DATA_PART_VALUE) {
        row->value = "";
    } else if (part->type->kind == DATA_DYNAMIC_ARRAY || part->type->kind == DATA_POINTER) {
        row->value = pointer_text(arena, machine, cell->integer);
        follow_pointer(arena, machine, row, cell->integer, part->type->element, language);
    } else {
        row->value = data_text(arena, machine, part->type, cell);
        if (part->type->kind == DATA_PROCEDURE && contents->within == CLOSURE_ENVIRONMENT)
            read_environment(arena, machine, row, cell, language);
    }
}
