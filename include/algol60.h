/* algol60.h: an ALGOL 60 interpreter for embedding. */
#ifndef ALGOL60_H
#define ALGOL60_H

#define ALGOL60_VERSION "1.0"

#endif
