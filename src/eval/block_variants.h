/* block_variants.h: what observers, typed variables, own arrays and other kinds of storage add to a block.
 * A first reading can skip this file. */
#ifndef EVAL_BLOCK_VARIANTS_H
#define EVAL_BLOCK_VARIANTS_H

#include "eval/node.h"
#include "machine/record_store.h"

static inline const RecordStore *store_at(const Node *node)
{
    return record_store(node->origin.point->scope->procedure->scheme->storage);
}

bool needs_general_entry(const Machine *machine, const Scope *block);
RunFunction enter_general;
RunFunction *own_array_declarer(const Machine *machine, const ArraySegment *segment);
void tell_array(const EventOrigin *origin, Cell *sp, Cell *dope);

/* blocks.c */
void evaluate_bounds(const Node *node, Cell *sp, Cell *dope);
/* Under shallow access, follows a statement or a label. The blocks that have ended restore what they saved.
 */
Node *node_restore_names(NodeMaker *maker, const ProgramPoint *point, Node *next);

#endif
