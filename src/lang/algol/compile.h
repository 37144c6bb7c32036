/* compile.h: turns ALGOL text into a checked unit. It chooses the dialect, and the meaning of operator words.
 */
#ifndef ALGOL_COMPILE_H
#define ALGOL_COMPILE_H

#include "program/source_language.h"

void algol_compile(Compilation *compilation);

#endif
