#include "base/arena.h"

#include <stdint.h>
#include <string.h>

#include "base/attributes.h"

/* AddressSanitizer sees only whole chunks unless it is told where each object ends. */
#ifdef ADDRESS_SANITIZED
#include <sanitizer/asan_interface.h>
enum { GAP = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

/* Chunks start small because the REPL keeps an arena's worth for each entry. */
enum { FIRST_CHUNK = 512, LARGEST_CHUNK = 1 << 20, ALIGNMENT = 8 };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = memory_allocate(arena->memory, sizeof *chunk + size);

    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return (char *)(chunk + 1);
}

static char *take(Arena *arena, size_t count, size_t size)
{
    size_t bytes;

    memory_poll(arena->memory);
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        failure_throw(arena->memory, OUTCOME_NO_MEMORY);
    bytes = (bytes + GAP + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->room || !arena->next) {
        if (arena->chunk_size < LARGEST_CHUNK)
            arena->chunk_size = arena->chunk_size ? 2 * arena->chunk_size : FIRST_CHUNK;
        if (bytes > arena->chunk_size / 2 || arena->memory->allocate)
            return add_chunk(arena, bytes);
        arena->next = add_chunk(arena, arena->chunk_size);
        arena->room = arena->chunk_size;
        ASAN_POISON_MEMORY_REGION(arena->next, arena->room);
    }
    ASAN_UNPOISON_MEMORY_REGION(arena->next, count * size);
    arena->next += bytes;
    arena->room -= bytes;
    return arena->next - bytes;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    char *bytes = take(arena, count, size);

    return memset(bytes, 0, count * size);
}

char *arena_copy(Arena *arena, const char *bytes, size_t length)
{
    char *copy = take(arena, length + 1, 1);

    if (length)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

void *arena_grow(Arena *arena, const void *items, size_t *capacity, size_t size)
{
    size_t larger = *capacity ? 2 * *capacity : 2;
    char *copy = take(arena, larger, size);

    if (*capacity)
        memcpy(copy, items, *capacity * size);
    *capacity = larger;
    return copy;
}

void arena_clear(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;

        arena->chunks = chunk->next;
        memory_free(arena->memory, chunk);
    }
    *arena = (Arena){.memory = arena->memory};
}

void arena_adopt(Arena *into, Arena *from)
{
    while (from->chunks) {
        ArenaChunk *chunk = from->chunks;

        from->chunks = chunk->next;
        chunk->next = into->chunks;
        into->chunks = chunk;
    }
    arena_clear(from);
}
