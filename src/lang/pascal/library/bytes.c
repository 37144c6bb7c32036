/* A variable as the bytes that it has in Free Pascal. `sizeof` counts them, `fillchar` sets them, and a typed
 * file holds them. Our variables lie in cells, so each scalar is converted on its own. */
#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "eval/places.h"
#include "lang/pascal/library/library.h"

typedef struct {
    Machine *machine;
    const PrimitiveCall *call; /* for a fault; NULL between variants, which hold no addresses */
    uint8_t *bytes;            /* NULL for fillchar */
    bool *is_known;            /* between variants: for each byte, whether it has a value */
    uint64_t filler;           /* its eight bytes are repeated */
    int64_t count;             /* of the bytes; what lies after them is left alone */
    bool to_bytes;
} Transfer;

static void transfer(const Transfer *job, const DataType *type, Cell *cells, int64_t offset);

static int64_t aligned(int64_t offset, int64_t alignment, bool is_packed)
{
    return is_packed ? offset : (offset + alignment - 1) / alignment * alignment;
}

static int64_t alignment_of(const FieldList *fields)
{
    int64_t most = 1;

    for (size_t i = 0; i < fields->members.count; i++) {
        int64_t alignment = details_of(fields->members.items[i]->type)->alignment;

        most = alignment > most ? alignment : most;
    }
    for (size_t i = 0; fields->variants && i < fields->variants->arms.count; i++) {
        int64_t alignment = alignment_of(&fields->variants->arms.items[i]->fields);

        most = alignment > most ? alignment : most;
    }
    return most;
}

/* Bytes do not show which arm is active. So the tag chooses it, or else it is the first. */
static const Arm *active_arm(const Transfer *job, const VariantPart *part, Cell *record)
{
    assert(record);

    int64_t number = record[part->offset].integer;

    if (job->to_bytes)
        return number > 0 && (size_t)number <= part->arms.count ? part->arms.items[number - 1] : NULL;

    /* With no active arm and cells of zero, every arm starts at zero. */
    if (!job->bytes && !job->filler) {
        data_change_arm(job->machine, part, NULL, record);
        memset(record + part->offset, 0, (size_t)(part->end - part->offset) * sizeof *record);
        return NULL;
    }

    const Arm *arm = part->tag ? variant_arm_for(part, record[part->tag->offset].integer) : NULL;
    arm = arm ? arm : part->arms.items[0];
    if (number != arm->number)
        memset(record + part->offset, 0, (size_t)(part->end - part->offset) * sizeof *record);
    record[part->offset].integer = arm->number;
    return arm;
}

/* Returns the offset after the fields. Without a job it only measures them. */
static int64_t walk_fields(const Transfer *job, const FieldList *fields, bool is_packed, Cell *record,
                           int64_t start, int64_t offset)
{
    for (size_t i = 0; i < fields->members.count; i++) {
        const Member *member = fields->members.items[i];

        offset = aligned(offset, details_of(member->type)->alignment, is_packed);
        if (job)
            transfer(job, member->type, record + member->offset, start + offset);
        offset += details_of(member->type)->bytes;
    }

    const VariantPart *part = fields->variants;
    if (!part)
        return offset;

    const Arm *active = job ? active_arm(job, part, record) : NULL;
    int64_t end = offset =
        aligned(offset, alignment_of(&(FieldList){.variants = fields->variants}), is_packed);
    for (size_t i = 0; i < part->arms.count; i++) {
        const Arm *arm = part->arms.items[i];
        int64_t its_end =
            walk_fields(arm == active ? job : NULL, &arm->fields, is_packed, record, start, offset);

        end = its_end > end ? its_end : end;
    }
    return end;
}

void pascal_measure_record(PascalDetails *details, const FieldList *fields)
{
    details->alignment = details->is_packed ? 1 : alignment_of(fields);
    details->bytes =
        aligned(walk_fields(NULL, fields, details->is_packed, NULL, 0, 0), details->alignment, false);
}

/* Moves an integer of `size` bytes, with the lowest byte first. */
static void transfer_bits(const Transfer *job, Cell *cell, int64_t offset, int64_t size, bool is_signed)
{
    uint64_t bits = job->to_bytes && cell->integer != UNASSIGNED ? (uint64_t)cell->integer : 0;

    if (job->is_known && job->to_bytes)
        memset(job->is_known + offset, cell->integer != UNASSIGNED, (size_t)size);
    else if (job->is_known && memchr(job->is_known + offset, false, (size_t)size))
        return;
    for (int64_t i = 0; i < size; i++) {
        if (job->to_bytes)
            job->bytes[offset + i] = (uint8_t)(bits >> 8 * i);
        else
            bits |= (uint64_t)(job->bytes ? job->bytes[offset + i]
                                          : (uint8_t)(job->filler >> 8 * ((offset + i) % 8)))
                    << 8 * i;
    }
    if (is_signed && size > 0 && size < 8 && bits >> (8 * size - 1))
        bits |= UINT64_MAX << 8 * size;
    if (!job->to_bytes)
        data_store(job->machine, cell, (Cell){.integer = (int64_t)bits});
}

static void transfer_single(const Transfer *job, Cell *cell, int64_t offset)
{
    union {
        float real;
        uint32_t bits;
    } single = {(float)cell->real};
    Cell bits = {.integer = cell->integer == UNASSIGNED ? UNASSIGNED : single.bits};

    transfer_bits(job, &bits, offset, sizeof single, false);
    single.bits = (uint32_t)bits.integer;
    if (!job->to_bytes && bits.integer != UNASSIGNED)
        cell->real = single.real;
}

static void transfer_array(const Transfer *job, const DataType *element, Cell *cells, int64_t count,
                           int64_t offset)
{
    int64_t bytes = details_of(element)->bytes;

    for (int64_t i = 0; i < count && offset < job->count; i++, offset += bytes) {
        if (i >= 8 && !job->bytes && element->size == 1 && !element->has_pointers)
            cells[i] = cells[i - 8];
        else
            transfer(job, element, cells + i * element->size, offset);
    }
}

/* An address means nothing in a file, so it is written as nil. */
static void transfer_address(const Transfer *job, const DataType *type, Cell *cells, int64_t offset)
{
    Cell nil[CLOSURE_CELLS] = {{0}};

    assert(job->call); /* variants share only numbers and characters */
    transfer_bits(job, nil, offset, sizeof(int64_t), false);
    if (nil->integer)
        fault(job->call->origin, job->call->sp, "these bytes would make a %s that is not nil", type->name);
    if (!job->to_bytes)
        data_copy(job->machine, type, cells, nil);
}

static void transfer(const Transfer *job, const DataType *type, Cell *cells, int64_t offset)
{
    const PascalDetails *details = details_of(type);

    if (offset >= job->count)
        return;
    switch (type->kind) {
    case DATA_INTEGER:
    case DATA_CHARACTER:
    case DATA_ENUMERATION: transfer_bits(job, cells, offset, details->bytes, type->low < 0); break;
    case DATA_BOOLEAN:
        transfer_bits(job, cells, offset, 1, false);
        if (!job->to_bytes && cells->integer > 1)
            cells->integer = job->is_known ? UNASSIGNED : 1;
        break;
    case DATA_REAL:
        if (details->precision == PASCAL_SINGLE)
            transfer_single(job, cells, offset);
        else if (details->precision == PASCAL_DOUBLE || !job->is_known) /* we lack the bytes of an extended */
            transfer_bits(job, cells, offset, sizeof(double), false);
        break;
    case DATA_RECORD: walk_fields(job, &type->fields, details->is_packed, cells, offset, 0); break;
    case DATA_ARRAY: transfer_array(job, type->element, cells, type->high - type->low + 1, offset); break;
    case DATA_STRING: transfer_array(job, type->element, cells, type->size, offset); break;
    case DATA_SET:
        for (int64_t i = 0; i < SET_CELLS; i++)
            transfer_bits(job, cells + i, offset + 4 * i, 4 * i < details->bytes ? 4 : 0, false);
        break;
    case DATA_POINTER:
    case DATA_DYNAMIC_ARRAY:
    case DATA_PROCEDURE: transfer_address(job, type, cells, offset); break;
    case DATA_OPEN_ARRAY:
    case DATA_FILE: break;
    }
}

void pascal_to_bytes(PrimitiveCall *call, const DataType *type, Cell *cells, uint8_t *bytes)
{
    transfer(&(Transfer){call->origin->machine, call, bytes, .count = INT64_MAX, .to_bytes = true}, type,
             cells, 0);
}

void pascal_from_bytes(PrimitiveCall *call, const DataType *type, Cell *cells, uint8_t *bytes)
{
    transfer(&(Transfer){call->origin->machine, call, bytes, .count = INT64_MAX}, type, cells, 0);
}

/* The operand is a variable, and the next one says how many elements lie in a row from there. */
static void check_room(const PrimitiveCall *call, size_t operand, int64_t count)
{
    int64_t room = call->operands[operand + 1].integer * details_of(operand_type(call, operand))->bytes;

    if (count > room)
        fault(call->origin, call->sp,
              "'%s' has %" PRId64 " bytes, so %" PRId64 " bytes would reach past its end",
              pascal_quote_operand(call, operand), room, count);
}

static void fill(PrimitiveCall *call)
{
    int64_t count = call->operands[2].integer;
    uint64_t mask = UINT64_MAX >> (64 - 8 * call->operands[4].integer);
    uint64_t filler = ((uint64_t)call->operands[3].integer & mask) * (UINT64_MAX / mask);

    check_room(call, 0, count);
    transfer_array(&(Transfer){call->origin->machine, call, .filler = filler, .count = count},
                   operand_type(call, 0), call->operands[0].address, call->operands[1].integer, 0);
}

/* It copies whole elements, so pointers and the marks of unassigned cells stay as they are. */
static void move(PrimitiveCall *call)
{
    const DataType *element = innermost_element(operand_type(call, 0));
    int64_t bytes = details_of(element)->bytes, count = call->operands[4].integer;
    Cell *from = call->operands[0].address, *to = call->operands[2].address;

    check_room(call, 0, count);
    check_room(call, 2, count);
    if (count <= 0)
        return;
    if (count % bytes)
        fault(call->origin, call->sp, "'move' copies only whole values here, and each has %" PRId64 " bytes",
              bytes);
    count /= bytes;
    for (int64_t i = 0; i < count; i++) {
        int64_t offset = ((uintptr_t)to > (uintptr_t)from ? count - 1 - i : i) * element->size;

        if (data_copy_ends_used_arm(call->origin, call->sp, element, to + offset, from + offset))
            fault_arm_in_use(call->origin, call->sp);
        data_copy(call->origin->machine, element, to + offset, from + offset);
    }
}

/* Copies between a whole packed array and the elements of an unpacked one from some index on. */
static void repack(PrimitiveCall *call, size_t unpacked, size_t packed)
{
    const DataType *whole = operand_type(call, unpacked), *element = whole->element;
    int64_t first = call->operands[unpacked + 1].integer;
    int64_t count = operand_type(call, packed)->size / element->size;

    if (first < whole->low || first > whole->high - count + 1)
        fault(call->origin, call->sp, "'%s' does not have %" PRId64 " elements from the index %" PRId64 " on",
              pascal_quote_operand(call, unpacked), count, first);

    Cell *part = call->operands[unpacked].address + (first - whole->low) * element->size;
    Cell *from = packed ? part : call->operands[0].address,
         *to = packed ? call->operands[packed].address : part;
    for (int64_t i = 0; i < count * element->size; i += element->size) {
        if (!datatype_is_aggregate(element) && data_is_unassigned(call->origin->machine, element, from + i))
            data_read_unassigned(call->origin, call->sp, pascal_quote_operand(call, 0));
        data_copy(call->origin->machine, element, to + i, from + i);
    }
}

static void pack(PrimitiveCall *call)
{
    repack(call, 0, 2);
}

static void unpack(PrimitiveCall *call)
{
    repack(call, 1, 0);
}

static void copy_elements(PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;

    data_copy(machine, operand_type(call, 0),
              data_elements(machine, operand_type(call, 1), call->operands[1].address).first,
              call->operands[0].address);
}

static void keep_elements(PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;
    const DataType *element = operand_type(call, 0)->element;
    Elements all = data_elements(machine, operand_type(call, 0), call->operands[0].address);
    int64_t first = call->operands[1].integer, count = call->operands[2].integer, kept = 0;

    for (int64_t i = first < 0 ? 0 : first; i < all.count && i - first < count; i++)
        data_copy(machine, element, all.first + kept++ * element->size, all.first + i * element->size);
    call->result.integer = kept;
}

/* A field whose bytes are not all known is unassigned. So a program gets Free Pascal's value, or a fault. */
void pascal_carry_bytes(Machine *machine, const Arm *from, const Arm *to, Cell *record)
{
    enum { MOST_BYTES = 4096, LAST_SCALAR = 8 };
    uint8_t bytes[MOST_BYTES + LAST_SCALAR];
    bool is_known[MOST_BYTES + LAST_SCALAR];
    const VariantPart *part = to->part;
    bool is_packed = ((const TypedVariantPart *)part)->is_packed;
    int64_t size = walk_fields(NULL, &from->fields, is_packed, NULL, 0, 0);
    Transfer job = {machine,         NULL, bytes, is_known, .count = size < MOST_BYTES ? size : MOST_BYTES,
                    .to_bytes = true};

    memset(is_known, false, (size_t)job.count + LAST_SCALAR);
    walk_fields(&job, &from->fields, is_packed, record, 0, 0);
    for (int32_t i = part->offset + 1; i < part->end; i++)
        record[i].integer = UNASSIGNED;
    job.to_bytes = false;
    walk_fields(&job, &to->fields, is_packed, record, 0, 0);
}

const PascalRoutine pascal_keep_elements = {.primitive = {.name = "copy", .run = keep_elements}};
const PascalRoutine pascal_copy_elements = {.primitive = {.name = "copy", .run = copy_elements}};
const PascalRoutine pascal_fill = {.primitive = {.name = "fillchar", .run = fill, .variables = 1}};
const PascalRoutine pascal_move = {.primitive = {.name = "move", .run = move, .variables = 1 | 4}};
const PascalRoutine pascal_pack = {.primitive = {.name = "pack", .run = pack, .variables = 4}};
const PascalRoutine pascal_unpack = {.primitive = {.name = "unpack", .run = unpack, .variables = 2}};
