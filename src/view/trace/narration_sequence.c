/* The sentences for the single steps of a call and a return (--sequences). Each says who acts, on which cell,
 * and why. The machine fixes who takes each kind of step. */
#include "view/trace/narration.h"

#define SAY(format, ...) arena_format(arena, _(format), __VA_ARGS__)

static long long address_of(const Event *event, const Cell *cell)
{
    return machine_address(event->origin->machine, cell);
}

static const char *store_sentence(Arena *arena, const Event *event)
{
    const SequenceStep *step = event->step;
    const char *callee = event->procedure->shown_name;
    long long cell = address_of(event, step->cell);
    bool holds_address = step->part == PART_TOP || (part_is_link(step->part) && step->part != PART_RETURN &&
                                                    step->part != PART_SEARCH_LINK);
    long long target = holds_address && step->cell->address ? address_of(event, step->cell->address) : 0;

    switch (step->part) {
    case PART_FORMALS:
        if (step->count == 1)
            return SAY("The caller passes the actual for %s in cell %lld.", event->symbol->name->text, cell);
        return SAY("The caller passes the actual for %s in cells %lld to %lld.", event->symbol->name->text,
                   cell, cell + (long long)step->count - 1);
    case PART_PARAMETER_COUNT:
        return SAY("The caller stores %lld in cell %lld, the parameter count.",
                   (long long)step->cell->integer, cell);
    case PART_OLD_SP: return SAY("The caller stores SP = %lld in cell %lld, the control link.", target, cell);
    case PART_OLD_TOP: return SAY("The caller stores TOP = %lld in cell %lld, the old TOP.", target, cell);
    case PART_ACCESS:
        return SAY("The caller stores %lld in cell %lld, the access link: that record declares %s.", target,
                   cell, callee);
    case PART_GLOBAL_DISPLAY:
        return SAY(
            "The caller stores %lld in cell %lld, the global display: %s will copy its display from there.",
            target, cell, callee);
    case PART_SEARCH_LINK:
        return SAY("The caller fills cell %lld, the search link: a search for a name will continue there.",
                   cell);
    case PART_RETURN:
        return SAY("The caller stores the return address in cell %lld, and jumps to %s.", cell, callee);
    case PART_TOP:
        return SAY("%s stores %lld, the end of its record, in cell %lld, its TOP.", callee, target, cell);
    case PART_DISPLAY:
        return SAY("%s stores its own SP = %lld in cell %lld, the last entry of its display.", callee, target,
                   cell);
    case PART_SAVED_DISPLAY:
        return SAY("%s saves the old display[%zu] in cell %lld.", callee, event->procedure->level, cell);
    case PART_RESULT:
    case PART_LOCALS:
    case PART_TEMPORARIES: break;
    }
    return SAY("%s fills cell %lld.", callee, cell);
}

static const char *links_sentence(Arena *arena, const Event *event)
{
    const char *name = event->symbol->name->text;
    long long record = address_of(event, event->step->cell);
    size_t count = event->step->count;

    if (!count)
        return NULL;
    if (event->procedure)
        return SAY(PLURAL("The caller follows %zu access link to the record at %lld, which declares %s.",
                          "The caller follows %zu access links to the record at %lld, which declares %s.",
                          count),
                   count, record, name);
    return SAY(PLURAL("To reach %s, the code follows %zu access link to the record at %lld.",
                      "To reach %s, the code follows %zu access links to the record at %lld.", count),
               name, count, record);
}

/* The steps in which the callee copies its display, or sets or restores a register. */
static const char *callee_sentence(Arena *arena, const Event *event)
{
    const SequenceStep *step = event->step;
    const char *callee = event->procedure->shown_name;
    long long cell = step->cell ? address_of(event, step->cell) : 0;
    long long source = step->source ? address_of(event, step->source) : 0;

    switch (step->kind) {
    case STEP_COPY_DISPLAY:
        return SAY(PLURAL("%s copies %zu display entry from cell %lld to cell %lld.",
                          "%s copies %zu display entries from cell %lld to cell %lld.", step->count),
                   callee, step->count, source, cell);
    case STEP_SET_DISPLAY:
        return SAY("%s sets display[%zu] to its own record, at %lld.", callee, event->procedure->level, cell);
    case STEP_RESTORE_DISPLAY:
        return SAY("%s restores display[%zu] from cell %lld.", callee, event->procedure->level, source);
    case STEP_SET_SP: return SAY("%s sets SP to %lld, the start of its record.", callee, cell);
    case STEP_SET_TOP: return SAY("%s sets TOP to %lld, the end of its record.", callee, cell);
    case STEP_RESTORE_TOP:
        return step->source ? SAY("%s restores TOP = %lld from cell %lld, the old TOP.", callee, cell, source)
                            : SAY("%s sets TOP to %lld, the cell below its record.", callee, cell);
    case STEP_RESTORE_SP:
        return SAY("%s restores SP = %lld from cell %lld, the control link.", callee, cell, source);
    case STEP_STORE:
    case STEP_FOLLOW_LINKS:
    case STEP_JUMP_BACK: break;
    }
    return SAY("%s jumps to the return address in cell %lld.", callee, source);
}

const char *narrate_sequence_step(Arena *arena, const Event *event)
{
    if (event->step->kind == STEP_STORE)
        return store_sentence(arena, event);
    return event->step->kind == STEP_FOLLOW_LINKS ? links_sentence(arena, event)
                                                  : callee_sentence(arena, event);
}
