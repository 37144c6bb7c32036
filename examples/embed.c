/* Marks three submissions to the exercise "read n and print n!", as a teacher's program might.
 *
 *     cc embed.c $(pkg-config --cflags --libs algol60) -o embed
 */
#include <algol60.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *text;
} submissions[] = {
    {"right.alg", "begin integer n, i, f; ininteger(0, n); f := 1;\n"
                  "  for i := 2 step 1 until n do f := f * i; outinteger(1, f) end"},
    {"wrong.alg", "begin integer n; ininteger(0, n); outinteger(1, n * n) end"},
    {"endless.alg", "begin again: goto again end"},
};

typedef struct {
    char bytes[100];
    size_t length;
} Answer;

static int supply_input(void *context)
{
    const char **rest = context;

    return **rest ? (unsigned char)*(*rest)++ : -1;
}

static int collect_output(void *context, const char *bytes, size_t length)
{
    Answer *answer = context;

    if (length >= sizeof answer->bytes - answer->length)
        return EFBIG;
    memcpy(answer->bytes + answer->length, bytes, length);
    answer->length += length;
    return 0;
}

static void show_message(void *context, const char *text)
{
    fputs(text, context);
}

int main(void)
{
    algol60 *algol = algol60_new();

    if (!algol)
        return 1;
    algol60_set_max_memory(algol, 16 << 20);
    algol60_set_max_steps(algol, 100000);
    algol60_on_message(algol, show_message, stderr);
    for (size_t i = 0; i < sizeof submissions / sizeof submissions[0]; i++) {
        const char *name = submissions[i].name, *text = submissions[i].text, *input = "5";
        Answer answer = {0};

        algol60_on_input(algol, supply_input, &input);
        algol60_on_output(algol, collect_output, &answer);
        if (algol60_run(algol, name, text, strlen(text)) != ALGOL60_DONE)
            printf("%s: did not finish\n", name);
        else
            printf("%s: %s\n", name, strcmp(answer.bytes, "120 ") == 0 ? "passed" : "failed");
    }
    algol60_free(algol);
    return 0;
}
