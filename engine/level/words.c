#include "level/words.h"
#include "base/names.h"

enum { MOST_READ = 128 };

static bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

static bool is_letter(char letter) {
    return is_capital(letter) || (letter >= 'a' && letter <= 'z') || (uint8_t)letter > 127;
}

psi_word_count psi_count_words(const char *name, const char *const *list) {
    psi_word_count count = {0};
    char word[MOST_READ + 1];
    for (size_t i = 0, length = 0; i < MOST_READ && name[i]; i++) {
        if (!is_letter(name[i])) continue;
        word[length++] = name[i];
        if (is_letter(name[i + 1]) && (is_capital(name[i]) || !is_capital(name[i + 1]))) continue;
        word[length] = '\0';
        length = 0;
        if (psi_find_word(list, word) >= 0)
            count.listed++;
        else
            count.others++;
    }
    return count;
}
