/* labels.h: the names of the roles of cells. */
#ifndef VIEW_LABELS_H
#define VIEW_LABELS_H

#include "machine/map.h"

/* As JSON spells it: "old_sp". */
const char *role_name(Role role);

#endif
