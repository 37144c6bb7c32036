#include "view/draw/looks.h"

#include <string.h>

#include "base/attributes.h"

#define TINT(colour) "fill=\"" colour "\" stroke=\"#c2c8d2\""
#define SOLID(colour) "fill=\"" colour "\" stroke=\"" colour "\""
#define DASHED TINT("#ffffff") " stroke-dasharray=\"3 3\""
#define BOX "fill=\"#ffffff\" stroke=\"#8d96a6\""
#define RED "fill=\"#b3123c\"" LOOK_BOLD
#define ITALIC " font-style=\"italic\""
#define WHITE "fill=\"#ffffff\"" LOOK_BOLD
#define YELLOW "fill=\"#ffe27a\"" LOOK_BOLD

static const RowLook rows[] = {
    {"linkage", TINT("#f3f4f7"), BOX, LOOK_TEXT, LOOK_TEXT, RED},
    {"formal", TINT("#f1e8fb"), BOX, LOOK_TEXT, LOOK_TEXT LOOK_BOLD, RED},
    {"entry", TINT("#fdebdc"), BOX, LOOK_TEXT, LOOK_TEXT, RED},
    {"local", TINT("#e2eefc"), BOX, LOOK_TEXT, LOOK_TEXT LOOK_BOLD, RED},
    {"dope", TINT("#e7f2ee"), BOX, LOOK_TEXT, LOOK_TEXT, RED},
    {"element", TINT("#def3df"), BOX, LOOK_TEXT, LOOK_TEXT LOOK_BOLD, RED},
    {"object", TINT("#ffefc2"), BOX, LOOK_TEXT, LOOK_TEXT, RED},
    {"marked", TINT("#a9e4b4"), BOX, LOOK_TEXT, LOOK_TEXT, LOOK_TEXT LOOK_BOLD},
    {"copied", TINT("#d9f1f2"), DASHED, LOOK_TEXT, LOOK_TEXT, RED},
    {"garbage", TINT("#d9d9d9"), TINT("#e9e9e9"), LOOK_NOTE ITALIC, LOOK_NOTE ITALIC, RED},
    {"dangling", TINT("#ffd9d2"), BOX, LOOK_TEXT, RED ITALIC, RED},
    {"heading", SOLID("#525d73"), "", WHITE, "", YELLOW},
    {"heading area", SOLID("#525d73"), "", WHITE, "", YELLOW},
    {"heading active", SOLID("#14479e"), "", WHITE, "", YELLOW},
    {"heading idle", TINT("#d5dae3"), "", LOOK_NOTE LOOK_BOLD, "", RED},
    {"subheading", TINT("#d5dae3"), "", LOOK_TEXT, "", RED},
    {"gap", DASHED, "", LOOK_TEXT, "", RED},
    {"unused", DASHED, DASHED, LOOK_NOTE, LOOK_TEXT, RED},
};

/* The kinds of arrow also differ in their dashes, for print and for colour-blind readers. */
static const ArrowLook arrows[] = {
    {"control", "#1b5fd0", "stroke-width=\"1.8\""},
    {"access", "#cf5400", "stroke-width=\"1.8\" stroke-dasharray=\"7 4\""},
    {"environment", "#8a34c9", "stroke-width=\"1.8\" stroke-dasharray=\"2 3\""},
    {"dynamic", "#c21868", "stroke-width=\"1.8\" stroke-dasharray=\"9 3 2 3\""},
    {"data", "#17803d", "stroke-width=\"1.1\""},
    {"reference", "#00767e", "stroke-width=\"1.8\" stroke-dasharray=\"14 2\""},
    {"dangling", "#b3123c", "stroke-width=\"2.4\" stroke-dasharray=\"4 4\""},
};

const RowLook *row_look(const char *kind)
{
    size_t i = 0;

    while (i + 1 < COUNT_OF(rows) && strcmp(rows[i].kind, kind) != 0)
        i++;
    return &rows[i];
}

const ArrowLook *arrow_look(const char *kind)
{
    size_t i = 0;

    while (i + 1 < COUNT_OF(arrows) && strcmp(arrows[i].kind, kind) != 0)
        i++;
    return &arrows[i];
}
