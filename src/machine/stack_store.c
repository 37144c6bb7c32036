/* Records on a stack. A call takes the cells above TOP, and its return gives them back. */
#include <string.h>

#include "machine/array.h"
#include "machine/data.h"
#include "machine/fault.h"
#include "machine/heap_store.h"
#include "machine/marks.h"
#include "machine/record_store.h"

static Cell *place_record(Machine *machine, const Procedure *procedure, Cell *gathered)
{
    (void)machine, (void)procedure;
    return gathered;
}

static void open_result(const EventOrigin *call, Cell *sp, const Procedure *function, Cell *record)
{
    Cell *result = result_is_in_register(function) ? result_register_open(call->machine, function, record)
                                                   : record + function->result->offset;

    if (!result)
        fault_no_room(call, sp);
    result->integer = 0;
    if (function->result->datatype)
        data_start(function->result->datatype, result);
    if (call->machine->is_probed)
        mark_unassigned(call->machine, result, 1, true);
}

/* The block clears its variables, and takes over the TOP of the block around it. */
static void open_block(Machine *machine, const Scope *block, Cell *sp)
{
    const Procedure *procedure = block->procedure;
    size_t cells = (size_t)(block->end - block->start);
    Cell *top;

    if (procedure->scope == block) {
        /* The outermost block of an entry makes the program's record longer. */
        top = sp + procedure->length - 1;
        ensure_room(&(EventOrigin){machine, &(ProgramPoint){block->span, block->parent, NULL}, NULL}, sp,
                    top);
    } else {
        top = *machine_block_top(machine, sp, block->parent->block->top);
    }
    if (block_has_data(block))
        data_start_block(machine, block, sp);
    else
        memset(sp + block->start, 0, cells * sizeof(Cell));
    mark_unassigned(machine, sp + block->start, cells, true);
    *machine_block_top(machine, sp, block->top) = top;
}

static Cell *last_cell(const Machine *machine, const Activation *activation, const Cell *newer)
{
    if (newer)
        return (Cell *)newer - 1;
    return machine_stack_top(machine, activation->record, activation->point->scope->block->top).top;
}

const RecordStore stack_store = {.place_record = place_record,
                                 .open_result = open_result,
                                 .open_block = open_block,
                                 .place_array = array_place,
                                 .last_cell = last_cell};

/* Once a record has its room in the heap, it is like one on the stack. */
const RecordStore heap_store = {.find_room = find_room_in_heap,
                                .collect = collect_records,
                                .place_record = place_record,
                                .open_result = open_result,
                                .open_block = open_block,
                                .place_array = array_place,
                                .last_cell = last_cell};
