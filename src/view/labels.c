#include "view/labels.h"

const char *role_name(Role role)
{
    static const char *const names[] = {
        [ROLE_TOP] = "top",
        [ROLE_OLD_SP] = "old_sp",
        [ROLE_RETURN] = "return",
        [ROLE_GLOBAL_DISPLAY] = "global_display",
        [ROLE_OLD_TOP] = "old_top",
        [ROLE_STATE] = "state",
        [ROLE_PARAMETER_COUNT] = "count",
        [ROLE_FORMAL] = "formal",
        [ROLE_DISPLAY] = "display",
        [ROLE_ACCESS] = "access",
        [ROLE_SAVED_DISPLAY] = "saved_display",
        [ROLE_SEARCH_LINK] = "dynamic_link",
        [ROLE_RESULT] = "result",
        [ROLE_LOCAL] = "local",
        [ROLE_DOPE] = "dope",
        [ROLE_TEMPORARY] = "temporary",
        [ROLE_ELEMENT] = "element",
        [ROLE_CLASS] = "class",
        [ROLE_FREE] = "free",
        [ROLE_UNUSED] = "unused",
    };

    return names[role];
}
