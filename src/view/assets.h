/* assets.h: the files of src/view/page, as rules.mk builds them into the program. Each ends with a NUL. */
#ifndef VIEW_ASSETS_H
#define VIEW_ASSETS_H

extern const unsigned char asset_page[]; /* page.html, with its styles and scripts inside */
extern const unsigned char asset_picture_style[];

#endif
