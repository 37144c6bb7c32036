/* listing.h: the quadruples of a program, for a reader or for another program.
 * With `shows_sequences`, the instructions of the calling sequence follow the quadruples that have them. */
#ifndef VIEW_QUADRUPLES_LISTING_H
#define VIEW_QUADRUPLES_LISTING_H

#include "view/quadruples/quadruples.h"

void listing_text(Text *out, const Listing *listing, bool shows_sequences);
void listing_json(Text *out, const Listing *listing, bool shows_sequences);

#endif
