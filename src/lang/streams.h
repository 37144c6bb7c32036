/* streams.h: how the standard procedures of every language use a channel. Any failure here is a fault. */
#ifndef LANG_STREAMS_H
#define LANG_STREAMS_H

#include "eval/builtin.h"

enum { LONGEST_ITEM = 1000 };

/* The text of one number in the data. It starts as all zero. */
typedef struct {
    char bytes[LONGEST_ITEM + 1];
    size_t length;
} DataItem;

typedef enum { ITEM_TOO_LONG, ITEM_NO_NUMBER, ITEM_NO_INTEGER, ITEM_TOO_LARGE } ItemProblem;

void stream_put(const EventOrigin *origin, Cell *sp, int64_t channel, String bytes);
/* Writes to the place where the host shows its messages. */
void stream_put_error(const EventOrigin *origin, Cell *sp, String bytes);
/* A byte, or EOF. */
int stream_get(const EventOrigin *origin, Cell *sp, int64_t channel);
/* Skips white space, and reads up to the next white space. */
DataItem stream_read_item(const Call *call, int64_t channel);

/* Takes the next byte of the data, or EOF. Returns true once the item is complete. */
bool item_takes(DataItem *item, int byte);
_Noreturn void fault_item(const Call *call, const DataItem *item, ItemProblem problem);
_Noreturn void fault_end_of_input(const Call *call, int64_t channel);

#endif
