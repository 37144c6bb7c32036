/* lookup.h: names whose declaration is found at run time, by dynamic scope or by macro capture. */
#ifndef EVAL_LOOKUP_H
#define EVAL_LOOKUP_H

#include "eval/node.h"

/* Both give a closure. `otherwise` gives it when the search finds nothing; NULL makes that a fault. */
Node *node_dynamic(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Node *otherwise);
Node *node_capturable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Node *otherwise);

/* Whether shallow access can answer for code in this scope of this record, because a search from there would
 * pass every live declaration. */
bool sees_newest_declarations(const Machine *machine, const Scope *scope, const Cell *record);

#endif
