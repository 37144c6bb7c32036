/* bind_data.h: the parameter modes, for a formal that has a DataType. */
#ifndef EVAL_BIND_DATA_H
#define EVAL_BIND_DATA_H

#include "eval/binding.h"

/* Not for a formal that holds a thunk: that needs nothing of its own. */
Binder *data_binder(const Symbol *formal);
/* `cells` are the formal's. */
void copy_back_data(const EventOrigin *origin, Cell *sp, const Symbol *formal, const Cell *cells);

#endif
