/* labels.h: the roles of cells, and the words for them in English and Chinese textbooks. */
#ifndef VIEW_LABELS_H
#define VIEW_LABELS_H

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

typedef enum {
    ROLE_TOP,
    ROLE_OLD_SP,
    ROLE_RETURN,
    ROLE_GLOBAL_DISPLAY,
    ROLE_OLD_TOP,
    ROLE_COUNT,
    ROLE_FORMAL,
    ROLE_DISPLAY,
    ROLE_DYNAMIC_LINK,
    ROLE_RESULT,
    ROLE_LOCAL,
    ROLE_DOPE,
    ROLE_TEMPORARY,
    ROLE_ELEMENT,
    ROLE_UNUSED,
} Role;

/* As JSON spells it: "old_sp". */
const char *role_name(Role role);

/* The English term in that language: "block", "record", "static area", "control link", "access link",
 * "environment", "thunk", "line" and the names of cells. One with no translation stays as it is. */
const char *translated(Language language, const char *english);

#endif
