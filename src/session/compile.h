/* compile.h: hands the text of a request to its language. */
#ifndef SESSION_COMPILE_H
#define SESSION_COMPILE_H

#include "session/session.h"

/* OUTCOME_DONE, OUTCOME_REJECTED or OUTCOME_INCOMPLETE, with any messages in the compilation's list. */
Outcome compile(Compilation *compilation, const Request *request);

#endif
