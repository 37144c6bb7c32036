/* library.h: the standard procedures. Each system's are in a file of their own, behind this one registry. */
#ifndef LIBRARY_LIBRARY_H
#define LIBRARY_LIBRARY_H

#include "program/signature.h"

extern const Registry library_registry;

#endif
