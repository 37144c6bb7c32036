/* style.h: the user's choices about pictures of the stack.
 * The command line and the prompt set them by the same names. */
#ifndef VIEW_STYLE_H
#define VIEW_STYLE_H

#include "base/text.h"
#include "machine/results.h"
#include "view/labels.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_SVG, FORMAT_DOT } Format;

/* The parts of a picture that --show keeps and --blank empties. A set of them is an unsigned. */
typedef enum {
    GROUP_CONTROL = 1 << 0,
    GROUP_RETURNS = 1 << 1,
    GROUP_FORMALS = 1 << 2,
    GROUP_VARIABLES = 1 << 3,
    GROUP_ARRAYS = 1 << 4,
    GROUP_TOPS = 1 << 5,
    GROUP_TEMPORARIES = 1 << 6,
    GROUP_HEAP = 1 << 7,
    GROUP_ADDRESSES = 1 << 8, /* the numbers beside the cells; only --blank takes it */
    GROUP_ACCESS = 1 << 9,
    GROUP_DISPLAY = 1 << 10,
    GROUP_SEARCH = 1 << 11,
    GROUP_LINKS = GROUP_CONTROL | GROUP_ACCESS | GROUP_DISPLAY | GROUP_SEARCH,

    /* --show takes these too. They leave nothing out, but draw a part in another form. */
    FORM_ARRAY_ROWS = 1 << 12,
    FORM_GRAPH = 1 << 13,
    FORMS = FORM_ARRAY_ROWS | FORM_GRAPH,

    GROUP_OUTPUT = 1 << 14, /* what the program prints; only --blank takes it, for an exercise */
} CellGroup;

/* A picture gives every row one address. The stack and the static area keep their own. The entries of the one
 * display, the result registers and the cells of the heap count from these. page/row_log.js has the same
 * numbers. */
#define DISPLAY_ORIGIN (INT64_C(1) << 40)
#define REGISTER_ORIGIN (INT64_C(3) << 39)
#define HEAP_ORIGIN (INT64_C(2) << 40)

static inline int64_t shown_address(const Machine *machine, const Cell *cell)
{
    const ResultRegister *result = result_register_at(machine, cell);

    if (result)
        return REGISTER_ORIGIN + (result - machine->results);
    return heap_contains(&machine->heap, cell) ? HEAP_ORIGIN + heap_address(&machine->heap, cell)
                                               : machine_address(machine, cell);
}

static inline int64_t range_address(const CellRange *range)
{
    return (range->is_in_heap ? HEAP_ORIGIN : 0) + range->address;
}

/* The address inside its own area. */
static inline int64_t area_address(int64_t address)
{
    return address % (REGISTER_ORIGIN - DISPLAY_ORIGIN);
}

/* The level as the user's book counts it. */
static inline size_t shown_level(const Procedure *procedure)
{
    return procedure->level + procedure->scheme->first_level;
}

/* A picture has the high addresses of a memory of bytes first. So such a byte gets a position that falls as
 * its address rises. Those below the stack stand in the area of the heap. */
#define BYTES_ORIGIN (INT64_C(1) << 38)
#define BYTES_END (BYTES_ORIGIN + (INT64_C(1) << 31))

static inline bool is_byte_position(int64_t position)
{
    return area_address(position) >= BYTES_ORIGIN;
}

static inline uint32_t position_byte(int64_t position)
{
    return (uint32_t)(BYTES_END - area_address(position));
}

/* Which of a row's cells or bytes gives the row its number: the one with the lowest address. */
static inline int64_t row_position(int64_t position, size_t count)
{
    return is_byte_position(position) && count ? position + (int64_t)count - 1 : position;
}

static inline bool is_register_address(int64_t address)
{
    return address >= REGISTER_ORIGIN && address < HEAP_ORIGIN;
}

typedef struct {
    int64_t address;
    size_t count;
} AddressRange;

static inline AddressRange byte_positions(uint32_t address, uint32_t size)
{
    return (AddressRange){(address >> 30 ? 0 : HEAP_ORIGIN) + BYTES_END - address - size + 1, size};
}

typedef struct {
    const Language *language; /* of the names of cells */
    bool access_links;        /* of each display, only the entry that is the access link has an arrow */
    bool has_pointers;        /* the key calls a reference a pointer */
    bool grows_up;            /* higher addresses are drawn higher on the page */
    unsigned show;            /* the groups to keep, or 0 for the whole picture */
    unsigned forms;           /* those of FORMS that --show names */
    unsigned blank;           /* the groups that a student is to fill in */

    /* A picture has at most this many of each, and at least 1. If there are more, it keeps both ends. */
    size_t elements; /* of one array */
    size_t cells;    /* variables of one block, or unused cells of one record */
    size_t records;  /* this also limits the running thunks */
    size_t pieces;   /* blocks and free chunks of the heap */
    /* These cells are never folded, and their records are never left out. */
    const AddressRange *kept;
    size_t kept_count;
    const struct HeapProgress *heap_progress; /* only a picture inside a statement needs it */
} SnapshotStyle;

/* The whole picture, folded for a person to read. */
SnapshotStyle snapshot_style(const Language *language, bool access_links);

enum { STYLE_OPTION_COUNT = 5 };
extern const char *const STYLE_OPTIONS[STYLE_OPTION_COUNT];

bool style_has_option(const char *option);
/* `option` is one of STYLE_OPTIONS. If the value is wrong, the style stays as it was, and `complaint` gets a
 * sentence that starts with the name of the option. */
bool style_set(SnapshotStyle *style, const char *option, const char *value, Text *complaint);
/* The value of the option, as style_set takes it. */
const char *style_get(Arena *arena, const SnapshotStyle *style, const char *option);

bool style_shows(const SnapshotStyle *style, Role role);
/* False if the picture is of the heap alone. */
bool style_shows_stack(const SnapshotStyle *style, bool has_heap);
bool style_blanks(const SnapshotStyle *style, Role role);
/* Whether one of these cells must stay in the picture. */
bool style_keeps(const SnapshotStyle *style, int64_t address, size_t count);

#endif
