/* parser.h: reads PL/0 by recursive descent, and makes the checked tree as it goes. */
#ifndef PL0_PARSER_H
#define PL0_PARSER_H

#include "program/source_language.h"

/* It reports every wrong use of a name, but only the first syntax error. */
void pl0_compile(Compilation *compilation);

#endif
