#include "session/refusals.h"

#include "base/language.h"

static const char *heap_refusal(const CheckOptions *options, bool counts_references)
{
    if (scheme_reach(&options->scheme) == REACH_ONE_DISPLAY)
        return _("--storage=heap needs a record that leads to the records around it, and one display for the "
                 "machine forgets them at the return; --record=links or --record=display can run it");
    if (counts_references)
        return _(
            "--storage=heap cannot be used with --collect=count, which gives up the variables of a call at "
            "its return; --collect=mark-sweep can");
    return NULL;
}

const char *storage_refusal(const CheckOptions *options, bool counts_references)
{
    if (options->scheme.has_shallow_access && !scheme_storage(&options->scheme)->is_stack)
        return _("--access=shallow needs --storage=stack, because a variable gives its static cell back when "
                 "its call returns");
    return scheme_storage(&options->scheme)->keeps_records ? heap_refusal(options, counts_references) : NULL;
}
