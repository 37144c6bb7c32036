/* Counting palindromes and letters exercises variables of the type char, and the functions of ctype.h. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void reverse(char *s)
{
    for (int i = 0, j = strlen(s) - 1; i < j; i++, j--) {
        char kept = s[i];
        s[i] = s[j];
        s[j] = kept;
    }
}

int main(void)
{
    char word[12], copy[12];
    int seed = 1, palindromes = 0, counts[26] = {0};
    for (int round = 0; round < 200000; round++) {
        int length = 3 + round % 8;
        for (int i = 0; i < length; i++) {
            seed = (seed * 1229 + 351750) % 1664501;
            word[i] = "aAbB c"[seed % 6];
        }
        word[length] = '\0';
        for (int i = 0; word[i]; i++) {
            char c = word[i];
            if (isalpha(c)) {
                word[i] = tolower(c);
                counts[word[i] - 'a']++;
            }
        }
        strcpy(copy, word);
        reverse(copy);
        palindromes += strcmp(copy, word) == 0;
    }
    printf("%d %d %d\n", palindromes, counts[0], counts[2]);
    return 0;
}
