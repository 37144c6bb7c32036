/* arena.h: memory that is given back all at once, and vectors that grow in it.
 * Every function here throws OUTCOME_NO_MEMORY (see failure_catch) when the system refuses. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/memory.h"

/* An empty arena is (Arena){.memory = memory}. */
typedef struct Arena {
    Memory *memory;
    struct ArenaChunk *chunks;
    char *next;
    size_t room, chunk_size;
} Arena;

/* Zeroed memory for `count` objects, which lives until the arena is cleared. */
void *arena_allocate(Arena *arena, size_t count, size_t size);
char *arena_copy(Arena *arena, const char *bytes, size_t length); /* adds a NUL */
void arena_clear(Arena *arena);
/* Moves everything in `from` into `into`, so that it lives as long as that does. */
void arena_adopt(Arena *into, Arena *from);

#define NEW(arena, Type) ((Type *)arena_allocate(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, count, sizeof(Type)))

/* The bytes of a struct up to the end of one member. */
#define SIZE_UP_TO(Type, member) (offsetof(Type, member) + sizeof((Type *)0)->member)

/* All zero is an empty vector. Pushing may move the items. */
#define VECTOR(Type)             \
    struct {                     \
        __typeof__(Type) *items; \
        size_t count, capacity;  \
    }

#define PUSH(arena, vector, ...)                                                                   \
    do {                                                                                           \
        __typeof__(*(vector).items) pushed = __VA_ARGS__;                                          \
        if ((vector).count == (vector).capacity)                                                   \
            (vector).items = arena_grow(arena, (vector).items, &(vector).capacity, sizeof pushed); \
        (vector).items[(vector).count++] = pushed;                                                 \
    } while (0)

#define LAST(vector) ((vector).items[(vector).count - 1])

/* A copy of the items with twice the capacity. */
void *arena_grow(Arena *arena, const void *items, size_t *capacity, size_t size);

#endif
