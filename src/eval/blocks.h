/* blocks.h: the nodes that enter a block and give its arrays their room. Leaving a block needs no node. */
#ifndef EVAL_BLOCKS_H
#define EVAL_BLOCKS_H

#include "eval/node.h"
#include "program/checked.h"

/* The point's scope is the block. */
Node *node_enter(NodeMaker *maker, const ProgramPoint *point, Node *next);
/* `bounds` are the nodes of the segment's bounds. */
Node *node_arrays(NodeMaker *maker, const ArraySegment *segment, Node **bounds, Node *next);

#endif
