/* Where each member, variable and static lies in a memory of bytes. */
#include "program/bytes.h"
#include "program/layout.h"

enum { CODE_ALIGNMENT = 0x10000, AREA_ALIGNMENT = 16 };

const DataModel *data_model(DataModelKind kind)
{
    static const DataModel models[] = {
        [MODEL_LP64] = {"lp64", 8, 8}, [MODEL_I386] = {"i386", 4, 4}, [MODEL_WIN32] = {"win32", 4, 8}};

    return &models[kind];
}

static int32_t limited(int64_t size)
{
    return size < DATA_SIZE_LIMIT ? (int32_t)size : DATA_SIZE_LIMIT;
}

static DataType *scalar(Checker *checker, DataKind kind, int32_t size)
{
    DataType *type = datatype_new(checker->arena, kind, 0, 0);

    type->size = size;
    type->alignment = size < 8 ? size : checker_model(checker)->wide_alignment;
    return type;
}

DataType *bytes_integer(Checker *checker, DataKind kind, int32_t size, bool is_signed)
{
    DataType *type = scalar(checker, kind, size);

    type->high = kind == DATA_BOOLEAN ? 1 : (int64_t)(UINT64_MAX >> (64 - 8 * size + is_signed));
    type->low = is_signed ? -type->high - 1 : 0;
    return type;
}

DataType *bytes_real(Checker *checker, int32_t size)
{
    return scalar(checker, DATA_REAL, size);
}

DataType *bytes_pointer(Checker *checker, const DataType *target)
{
    DataType *type = scalar(checker, DATA_POINTER, checker_model(checker)->word);

    type->element = target;
    return type;
}

DataType *bytes_array(Checker *checker, const DataType *element, int64_t count)
{
    DataType *type = datatype_of(checker->arena, DATA_ARRAY, element);

    type->high = count - 1;
    type->index = &plain_integer;
    type->size = limited((int64_t)limited(count) * element->size);
    type->parts = limited((int64_t)limited(count) * element->parts);
    type->alignment = element->alignment;
    type->has_pointers = element->has_pointers;
    return type;
}

DataType *bytes_variable_array(Checker *checker, const DataType *element, const Symbol *size_in)
{
    DataType *type = bytes_array(checker, element, 0);

    type->kind = DATA_OPEN_ARRAY;
    type->size_in = size_in;
    return type;
}

void bytes_lay_out_record(DataType *record)
{
    int64_t end = 0;

    record->alignment = 1;
    record->parts = 0;
    for (size_t i = 0; i < record->fields.members.count; i++) {
        Member *member = record->fields.members.items[i];
        const DataType *type = member->type;

        member->offset = record->is_union ? 0 : limited(aligned_up(end, type->alignment));
        if (end < (int64_t)member->offset + type->size)
            end = (int64_t)member->offset + type->size;
        if (record->alignment < type->alignment)
            record->alignment = type->alignment;
        record->parts = limited((int64_t)record->parts + type->parts);
        record->has_pointers = record->has_pointers || type->has_pointers;
    }
    record->size = limited(aligned_up(end, record->alignment));
}

int32_t actual_bytes(const DataModel *model, const DataType *type)
{
    return (int32_t)aligned_up(type->size, model->word);
}

/* A formal that is copied back has the address of its actual after its value. */
int32_t formal_bytes(const DataModel *model, const Symbol *formal)
{
    if (formal->mode == MODE_REFERENCE)
        return model->word;
    if (formal->mode == MODE_NAME)
        return CLOSURE_CELLS * model->word;
    if (formal->mode == MODE_VALUE && formal->is_promoted && formal->type == TYPE_REAL)
        return (int32_t)sizeof(double);
    return actual_bytes(model, formal->datatype) + (mode_copies_back(formal->mode) ? model->word : 0);
}

int32_t variable_bytes(const DataModel *model, const DataType *type)
{
    return type->size_in ? model->word : type->size;
}

/* `depth` bytes below fp are taken. Returns how many are taken after these variables. */
static int32_t place_below(const DataModel *model, SymbolList variables, int32_t depth)
{
    for (size_t i = 0; i < variables.count; i++) {
        const DataType *type = variables.items[i]->datatype;

        depth = limited(aligned_up((int64_t)depth + variable_bytes(model, type),
                                   type->size_in ? model->word : type->alignment));
        variables.items[i]->offset = -depth;
    }
    return depth;
}

/* Siblings are never alive together, so they share their bytes. */
static int32_t place_block(const DataModel *model, Scope *block, int32_t depth)
{
    int32_t own_depth = place_below(model, block->variables, depth), deepest = own_depth;

    block->top = NO_CELL;
    block->start = -own_depth;
    block->end = -depth;
    for (size_t i = 0; i < block->inner_blocks.count; i++) {
        int32_t inner = place_block(model, block->inner_blocks.items[i], own_depth);

        deepest = inner > deepest ? inner : deepest;
    }
    return deepest;
}

/* They lie below all the variables, so that those have the offsets that a book gives them. */
static int32_t place_temporaries(const DataModel *model, const Scope *block, int32_t depth)
{
    int32_t own_depth = place_below(model, block->temporaries, depth), deepest = own_depth;

    for (size_t i = 0; i < block->inner_blocks.count; i++) {
        int32_t inner = place_temporaries(model, block->inner_blocks.items[i], own_depth);

        deepest = inner > deepest ? inner : deepest;
    }
    return deepest;
}

void layout_frame(Procedure *procedure)
{
    const DataModel *model = procedure->model;
    int32_t depth = place_temporaries(model, procedure->scope, place_block(model, procedure->scope, 0));
    int32_t offset = 2 * model->word;

    for (size_t i = 0; i < procedure->formals.count; i++) {
        procedure->formals.items[i]->offset = offset;
        offset = limited((int64_t)offset + formal_bytes(model, procedure->formals.items[i]));
    }
    if (procedure->result)
        procedure->result->offset = NO_CELL;
    procedure->first = -(int32_t)aligned_up(depth, model->word);
    procedure->length = limited((int64_t)offset - procedure->first);

    /* These are cells of the hidden record; see machine/bytes/frame.h. */
    for (size_t i = 0; i < RECORD_PARTS; i++)
        procedure->offsets[i] = NO_CELL;
    procedure->offsets[PART_OLD_SP] = 0;
    procedure->offsets[PART_RETURN] = 1;
    procedure->offsets[PART_ACCESS] = 2;
}

static int64_t place_statics(Checker *checker, SymbolList all, bool are_zeroed, int64_t address)
{
    for (size_t i = 0; i < all.count; i++) {
        Symbol *variable = all.items[i];

        if (variable->starts_at_zero != are_zeroed)
            continue;
        address = aligned_up(address, variable->datatype->alignment);
        variable->offset = limited(address);
        if (address < HEAP_END && address + variable->datatype->size >= HEAP_END)
            diag_error(checker->diags, variable->span, "the static variables take 1G, which is the limit");
        address += variable->datatype->size;
        PUSH(checker->arena, checker->unit->image->statics, variable);
    }
    return address;
}

void layout_image(Checker *checker)
{
    ProgramImage *image = checker->unit->image;
    const Source *source = checker->unit->main->span.source;
    SymbolList statics = image->statics;

    image->returns = limited(CODE_START + FUNCTION_BYTES * (int64_t)image->functions.count);

    int64_t address =
        aligned_up(image->returns + (source ? (int64_t)source->text.length : 0) + 1, CODE_ALIGNMENT);
    image->literals_start = limited(address);
    for (size_t i = 0; i < image->literals.count; i++) {
        image->literals.items[i]->literal.address = limited(address);
        address += image->literals.items[i]->datatype->size;
    }
    image->statics = (SymbolList){0};
    image->initialised_start = limited(aligned_up(address, AREA_ALIGNMENT));
    address = place_statics(checker, statics, false, image->initialised_start);
    image->zeroed_start = limited(aligned_up(address, AREA_ALIGNMENT));
    address = place_statics(checker, statics, true, image->zeroed_start);
    image->heap_start = limited(aligned_up(address, AREA_ALIGNMENT));
}
