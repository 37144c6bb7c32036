/* assets.h: the files that rules.mk builds into the program. Each ends with a NUL. */
#ifndef VIEW_ASSETS_H
#define VIEW_ASSETS_H

extern const unsigned char asset_page[]; /* page.html, with its styles and scripts inside */

#endif
