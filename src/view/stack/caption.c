#include "view/stack/caption.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "machine/array.h"
#include "view/stack/data_rows.h"

const char *caption_identifier(Arena *arena, const char *identifier)
{
    String name = string_of(identifier);

    return name.length <= QUOTE_WIDTH ? arena_copy(arena, name.bytes, name.length)
                                      : arena_excerpt(arena, name, QUOTE_WIDTH);
}

const char *caption_address(Arena *arena, int64_t address)
{
    if (is_register_address(address))
        return "R";
    if (is_byte_position(address))
        return arena_format(arena, "0x%" PRIx32, position_byte(address));
    return arena_format(arena, "%s%" PRId64, address >= HEAP_ORIGIN ? "H" : "", area_address(address));
}

const char *caption_cells(Arena *arena, size_t count, const Language *language)
{
    return arena_format(arena, translated_plural(language, "%zu cell", "%zu cells", count), count);
}

const char *caption_line(Arena *arena, size_t line, const Language *language)
{
    return arena_format(arena, translated(language, "line %zu"), line);
}

const char *caption_procedure(Arena *arena, const Procedure *procedure, const Language *language)
{
    if (!procedure->level && !strcmp(procedure->name, "program"))
        return translated(language, "program");
    /* A name has no blank, so only a block without a label can be called "block 2". */
    if (procedure->is_block && strchr(procedure->name, ' '))
        return arena_format(arena, translated(language, "block %zu"),
                            (size_t)strtoul(strchr(procedure->name, ' '), NULL, 10));
    return caption_identifier(arena, language ? procedure->shown_name : procedure->name);
}

const char *caption_join(Arena *arena, const char *first, const char *second)
{
    if (!*first || !*second)
        return *first ? first : second;
    return arena_format(arena, "%s, %s", first, second);
}

const char *caption_name(Arena *arena, const CellRange *range, size_t index, const DataType *wanted)
{
    static const char *const fixed_names[ROLE_UNUSED + 1] = {
        [ROLE_TOP] = "TOP",
        [ROLE_OLD_SP] = N_("old SP"),
        [ROLE_RETURN] = N_("return address"),
        [ROLE_GLOBAL_DISPLAY] = N_("global display"),
        [ROLE_OLD_TOP] = N_("old TOP"),
        [ROLE_STATE] = N_("machine state"),
        [ROLE_PARAMETER_COUNT] = N_("parameter count"),
        [ROLE_ACCESS] = N_("access link"),
        [ROLE_SAVED_DISPLAY] = N_("saved display"),
        [ROLE_SEARCH_LINK] = "dynamic link", /* in JSON; a picture says "search link" */
        [ROLE_CLASS] = N_("class"),
        [ROLE_FREE] = N_("free"),
    };
    const Symbol *symbol = range_symbol(range, index);

    if (range_has_data(range, index))
        return data_cell_name(arena, range, index, wanted);
    if (range->role == ROLE_DISPLAY)
        return arena_format(arena, "display[%zu]", range->first_level + index);
    if (!symbol)
        return fixed_names[range->role] ? fixed_names[range->role] : "";

    const char *name = caption_identifier(arena, symbol->name->text);
    if (range->role != ROLE_ELEMENT)
        return name;
    return arena_format(arena, "%s%s", name, dope_subscripts_text(arena, range->dope, index));
}

static const char *dope_part(Arena *arena, size_t index, const Language *language)
{
    static const char *const words[DIMENSION_CELLS] = {
        [DIMENSION_LOWER] = N_("lower"), [DIMENSION_UPPER] = N_("upper"), [DIMENSION_EXTENT] = N_("extent")};

    if (index < DOPE_DIMENSIONS)
        return translated(language, index == DOPE_ELEMENTS ? N_("elements") : N_("rank"));
    index -= DOPE_DIMENSIONS;
    return arena_format(arena, "%s %zu", translated(language, words[index % DIMENSION_CELLS]),
                        index / DIMENSION_CELLS + 1);
}

static const char *part_text(Arena *arena, const CellRange *range, size_t index, const Language *language)
{
    static const char *const words[] = {
        [FORMAL_VALUE] = N_("value"),  [FORMAL_ADDRESS] = N_("address"),
        [FORMAL_CODE] = N_("code"),    [FORMAL_ENVIRONMENT] = N_("environment"),
        [FORMAL_DOPE] = N_("address"), [FORMAL_STRING] = N_("string"),
        [FORMAL_SPARE] = N_("unused"),
    };

    if (range->role == ROLE_DOPE)
        return dope_part(arena, index, language);
    if (range_has_data(range, index) && (range->datatype->size > 1 || range->count == 1))
        return "";
    if (range->role == ROLE_FORMAL && index == OPEN_LENGTH && symbol_is_open_array(range->symbols[0]))
        return translated(language, "length");
    if (range->role == ROLE_FORMAL && range->count > 1)
        return translated(language, words[formal_cell(range, index)]);
    return "";
}

static const char *formal_detail(Arena *arena, const Symbol *formal, const Language *language)
{
    static const char *const kinds[] = {[KIND_ARRAY] = N_("array"),
                                        [KIND_PROCEDURE] = N_("procedure"),
                                        [KIND_LABEL] = N_("label"),
                                        [KIND_SWITCH] = N_("switch"),
                                        [KIND_STRING] = N_("string")};
    const char *note = kinds[formal->kind] ? translated(language, kinds[formal->kind]) : "";

    if (formal->mode_word)
        return formal->mode_word;
    if (kinds[formal->kind] && formal->mode == MODE_NAME)
        return note;
    return caption_join(arena, note, translated(language, mode_phrase(formal->mode)));
}

static const char *pending_formal_note(Arena *arena, const Symbol *formal, const Language *language)
{
    const char *callee = caption_identifier(arena, formal->scope->procedure->name);

    return arena_format(arena, translated(language, "formal of %s"), callee);
}

/* If several cells have something in common, only the first one says it. */
static const char *note_text(Arena *arena, const CellRange *range, size_t index, const Language *language)
{
    if (range->role == ROLE_FORMAL && index == 0)
        return range->is_pending ? pending_formal_note(arena, range->symbols[0], language)
                                 : translated(language, "formal");
    if (range->role == ROLE_DOPE && index == 0)
        return translated(language, "dope vector");
    if (range->datatype && index > 0)
        return "";
    if (range->role == ROLE_TEMPORARY && range->symbols)
        return translated(language, "temporary");
    if (range->role == ROLE_TEMPORARY && range->is_pending && index == 0)
        return translated(language, "call in preparation");
    if (range->role == ROLE_OLD_SP && !(range->label && strcmp(range->label, "control link") == 0))
        return translated(language, "control link");
    return range->role == ROLE_RESULT ? translated(language, "result") : "";
}

static const char *own_detail(Arena *arena, const Symbol *own, const char *owner, const Language *language)
{
    return arena_format(arena, translated(language, "own in %s, line %zu"), owner, span_line(own->span));
}

const char *caption_block(Arena *arena, const Scope *block, const Language *language)
{
    const char *word = translated(language, "block");

    if (block->label)
        return arena_format(arena, "%s %zu (%s)", word, block->number,
                            caption_identifier(arena, block->label->text));
    return arena_format(arena, "%s %zu", word, block->number);
}

Role caption_role(const CellRange *range)
{
    if (range->is_pending)
        return ROLE_TEMPORARY;
    return range->role == ROLE_LOCAL && range->datatype && range->datatype->kind == DATA_ARRAY ? ROLE_ELEMENT
                                                                                               : range->role;
}

/* The checker has named these two. Any other temporary is named after the text whose value it holds. */
static bool is_for_temporary(const Symbol *symbol)
{
    return symbol && symbol->storage == STORAGE_TEMPORARY &&
           (strcmp(symbol->name->text, "step") == 0 || strcmp(symbol->name->text, "for element") == 0);
}

Row caption_row(Arena *arena, const CellRange *range, size_t index, const Language *language)
{
    const Symbol *symbol = range_symbol(range, index);
    bool is_own = symbol && symbol_is_own(symbol);
    Row row = {.address = range_address(range) + (int64_t)index,
               .count = 1,
               .role = caption_role(range),
               .block = range->block ? range->block->number : 0,
               .name = caption_name(arena, range, index, NULL),
               .part = part_text(arena, range, index, LANGUAGE_ENGLISH),
               .owner = is_own
                            ? caption_identifier(arena, procedure_as_written(symbol->scope->procedure)->name)
                            : "",
               .value = "",
               .note = note_text(arena, range, index, language),
               .detail = "",
               .target = ""};

    row.block_title = row.block ? caption_block(arena, range->block, language) : "";
    if (range->role == ROLE_FORMAL && index == 0)
        row.detail = formal_detail(arena, range->symbols[0], language);
    else if (symbol && symbol->storage == STORAGE_LEFT_PART)
        row.detail = translated(language, "address");
    else if (is_own && index == 0)
        row.detail = own_detail(
            arena, symbol, caption_procedure(arena, procedure_as_written(symbol->scope->procedure), language),
            language);

    if (range->label)
        row.label = arena_format(arena, "%s", translated(language, range->label));
    else if (*row.part)
        row.label = arena_format(arena, "%s %s", row.name, part_text(arena, range, index, language));
    else if (range->role == ROLE_SEARCH_LINK)
        row.label = translated(language, "search link");
    else if (range->symbols)
        row.label = is_for_temporary(symbol) ? translated(language, row.name) : row.name;
    else if (*row.name)
        row.label = translated(language, row.name);
    else
        row.label = translated(language, role_name(range->role));
    if (range_has_data(range, index))
        data_caption(arena, &row, range, index, language);
    return row;
}
