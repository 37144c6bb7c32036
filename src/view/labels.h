/* labels.h: the words for cells and records in English and Chinese textbooks. */
#ifndef VIEW_LABELS_H
#define VIEW_LABELS_H

#include "machine/map.h"

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

/* As JSON spells it: "old_sp". */
const char *role_name(Role role);

/* An English term such as "control link", in that language. A term that has no translation stays as it is. */
const char *translated(Language language, const char *english);

#endif
