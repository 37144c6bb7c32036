#include "base/names.h"

#include <ctype.h>
#include <string.h>

static uint32_t hash_of(String text)
{
    uint32_t hash = 2166136261U; /* FNV-1a */

    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (uint8_t)text.bytes[i]) * 16777619U;
    return hash;
}

static Name **find_slot(Name **slots, size_t capacity, String text, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        Name **slot = &slots[i & (capacity - 1)];

        if (!*slot || ((*slot)->hash == hash && (*slot)->length == text.length &&
                       memcmp((*slot)->text, text.bytes, text.length) == 0))
            return slot;
    }
}

static void enlarge(Names *names)
{
    size_t capacity = names->capacity ? 2 * names->capacity : 256;
    Name **slots = NEW_ARRAY(names->arena, Name *, capacity);

    for (size_t i = 0; i < names->capacity; i++) {
        Name *name = names->slots[i];

        if (name)
            *find_slot(slots, capacity, (String){name->text, name->length}, name->hash) = name;
    }
    names->slots = slots;
    names->capacity = capacity;
}

Name *names_intern(Names *names, String text)
{
    uint32_t hash = hash_of(text);

    memory_poll(names->arena->memory); /* a lexer may read a long text without making anything */
    if (2 * names->count >= names->capacity)
        enlarge(names);
    Name **slot = find_slot(names->slots, names->capacity, text, hash);
    if (!*slot) {
        Name *name = NEW(names->arena, Name);

        name->text = arena_copy(names->arena, text.bytes, text.length);
        name->length = text.length;
        name->id = (uint32_t)names->count++;
        name->hash = hash;
        *slot = name;
    }
    return *slot;
}

Name *names_intern_any_case(Names *names, String text)
{
    char small[64], *lower = text.length <= sizeof small ? small : NEW_ARRAY(names->arena, char, text.length);

    for (size_t i = 0; i < text.length; i++)
        lower[i] =
            (char)(text.bytes[i] >= 'A' && text.bytes[i] <= 'Z' ? text.bytes[i] - 'A' + 'a' : text.bytes[i]);

    Name *word = names_intern(names, (String){lower, text.length});
    if (memcmp(word->text, text.bytes, text.length) == 0)
        return word;

    Name *spelling = NEW(names->arena, Name);
    *spelling = *word;
    spelling->text = arena_copy(names->arena, text.bytes, text.length);
    return spelling;
}

void names_flag(Names *names, Name *name, unsigned flags)
{
    if ((name->flags & flags) == flags)
        return;
    PUSH(names->arena, names->changes, (NameChange){name, name->flags});
    name->flags |= flags;
}

void names_undo(Names *names, size_t mark)
{
    for (; names->changes.count > mark; names->changes.count--)
        LAST(names->changes).name->flags = LAST(names->changes).old_flags;
}

enum { LONGEST_COMPARED = 40 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours; case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];

    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]);
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void nearest_offer(Nearest *nearest, const char *candidate)
{
    size_t wanted_length = strlen(nearest->wanted), length = strlen(candidate);
    size_t allowed = least(wanted_length / 3, 3);

    if (wanted_length > LONGEST_COMPARED || length > least(LONGEST_COMPARED, wanted_length + allowed) ||
        length + allowed < wanted_length)
        return;
    size_t distance = edit_distance(nearest->wanted, wanted_length, candidate, length);
    if (distance <= allowed && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
