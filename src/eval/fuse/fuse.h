/* fuse.h: rewrites plain nodes, in place, into ones that do the work of several. It changes no result,
 * fault or cell of the stack, so the plain tree is the oracle for the fused one. */
#ifndef EVAL_FUSE_FUSE_H
#define EVAL_FUSE_FUSE_H

#include "eval/node.h"
#include "program/checked.h"

/* With `moves_elements`, a call may resize an own array, and so outdate the address of an element. */
void fuse(NodeList *pool, const CheckedUnit *checked, bool moves_elements);

#endif
