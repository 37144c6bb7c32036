/* New nodes, and the counts that keep the C stack bounded.
 *
 * Slots
 *
 * A jump backwards, and a recursive call, lead to a node that is not built yet. So such a label, a loop and a
 * body each have a slot: room for one node, whose address is known at once. In `L: i := i + 1; if i < n then
 * goto L`, the branch is built first, and points to the slot of L. The slot later gets a copy of the
 * assignment.
 *
 * Neighbours
 *
 * To load `next` takes longer than many a node's own work, and the following load of `next` must wait for it.
 * So nodes lie side by side, in the order in which they are built. In `x := 1; y := 2`, the second assignment
 * is built first, and the first one finds it by a subtraction.
 *
 * The counts
 *
 * A node knows how many nodes may run from it up to the next poll, and how many polls may follow it. A poll
 * is added to each long stretch, and to each cycle without a branch. Code with few polls needs no driver. */
#include "eval/fast/translator.h"

enum { LONGEST_STRETCH = 32, LONGEST_RUN = 64 };

const Fast any_successor = {.reaches_slot = true, .polls = FUEL};

static Fast *new_node(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
                      const Fast *next)
{
    /* The runs of nodes grow, so that a short entry at the prompt takes little memory. */
    if (translator->run_used == translator->run_length) {
        translator->run_length += translator->run_length < LONGEST_RUN ? 8 : 0;
        translator->run = NEW_ARRAY(translator->arena, Fast, translator->run_length);
        translator->run_used = 0;
    }

    Fast *node = &translator->run[translator->run_used++];
    node->has_neighbour = node > translator->run && next == node - 1;
    node->run = form;
    node->next = next;
    node->origin = (EventOrigin){translator->machine, point, NULL};
    node->top = point->scope->block->top;
    node->skip = translator->skip;
    node->replay = translator->replay;
    node->replays = node->replay.expr || node->replay.assignment;
    if (translator->version->formals && translator->spare_nodes)
        translator->spare_nodes--;
    if (translator->listing)
        text_format(translator->listing, "  %s\n", name);
    return node;
}

void may_branch_to(Fast *branch, const Fast *successor)
{
    int polls = successor ? successor->polls + (successor->polls < FUEL) : 1;

    if (polls > branch->polls)
        branch->polls = (uint16_t)polls;
}

Fast *branch_before(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
                    const Fast *next)
{
    Fast *node = new_node(translator, form, name, point, next);

    may_branch_to(node, next);
    return node;
}

Fast *node_before(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
                  const Fast *next)
{
    if (next && next->stretch == LONGEST_STRETCH)
        next = branch_before(translator, poll_only, "poll", next->origin.point, next);

    Fast *node = new_node(translator, form, name, point, next);
    if (next) {
        node->stretch = next->stretch + 1;
        node->polls = next->polls;
        node->reaches_slot = next->reaches_slot;
    }
    return node;
}

Fast *slot_new(Translator *translator)
{
    Fast *slot = NEW(translator->arena, Fast);

    *slot = any_successor;
    return slot;
}

void slot_fill(Translator *translator, Fast *slot, const ProgramPoint *point, const Fast *first)
{
    *slot =
        *(first && !first->reaches_slot ? first : branch_before(translator, poll_only, "poll", point, first));
    slot->has_neighbour = false;
}

const Fast *driver_before(Translator *translator, const ProgramPoint *point, const Fast *first)
{
    return new_node(translator, drive, "driver", point, first);
}

const Fast *with_driver(Translator *translator, const ProgramPoint *point, const Fast *first)
{
    if (!first)
        return branch_before(translator, poll_only, "nothing", point, NULL);
    return first->polls < FUEL - 1 ? first : driver_before(translator, point, first);
}

const Fast *hold_before(Translator *translator, Form *hold, const Symbol *symbol, Place place,
                        const Fast *next)
{
    Fast *node = node_before(translator, hold, "hold", translator->point, next);

    node->origin.symbol = symbol;
    node->left = place;
    return node;
}

const Fast *release_before(Translator *translator, const ProgramPoint *point, size_t holds, const Fast *next)
{
    if (!holds)
        return next;

    Fast *node = node_before(translator, release_holds, "release", point, next);
    node->holds = holds;
    return node;
}
