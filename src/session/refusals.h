/* refusals.h: the settings that cannot work together. */
#ifndef SESSION_REFUSALS_H
#define SESSION_REFUSALS_H

#include "program/source_language.h"

/* NULL, or a sentence that says why a unit cannot run under these options. */
const char *storage_refusal(const CheckOptions *options, bool counts_references);

#endif
