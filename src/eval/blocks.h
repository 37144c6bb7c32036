/* blocks.h: the nodes that enter a block and give its arrays their room. Leaving a block needs no node. */
#ifndef EVAL_BLOCKS_H
#define EVAL_BLOCKS_H

#include "eval/node.h"

/* The site's scope is the block. */
Node *node_enter(NodeList *pool, const ProgramPoint *point, Node *next);
/* `bounds` are lower, upper, lower, upper … and serve all of the arrays. */
Node *node_arrays(NodeList *pool, const ProgramPoint *point, SymbolList arrays, Node **bounds, Node *next);

#endif
