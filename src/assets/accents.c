/* An accented letter is one character on most systems, but a letter and a mark on macOS. */
#include "file.h"

#include <string.h>

enum {
    FIRST_ACCENTED = 0xC0,
    FIRST_MARK = 0x300
};

/* Of each character from U+00C0 to U+017F: its letter, and its mark counted from 'A'. */
static const char letters[] = "AAAAAA.CEEEEIIII.NOOOOO..UUUUY..aaaaaa.ceeeeiiii.nooooo..uuuuy.y"
                              "AaAaAaCcCcCcCcDd..EeEeEeEeEeGgGgGgGgHh..IiIiIiIiI...JjKk.LlLlLl."
                              "...NnNnNn...OoOoOo..RrRrRrSsSsSsSsTtTt..UuUuUuUuUuUuWwYyYZzZzZz.";
static const char marks[] = "ABCDIK.hABCIABCI.DABCDI..ABCIB..ABCDIK.hABCIABCI.DABCDI..ABCIB.I"
                            "EEGGiiBBCCHHMMMM..EEGGHHiiMMCCGGHHhhCC..DDEEGGiiH...CChh.BBhhMM."
                            "...BBhhMM...EEGGLL..BBhhMMBBCChhMMhhMM..DDEEGGKKLLiiCCCCIBBHHMM.";

/* All of these characters take two bytes in UTF-8. */
static void put_character(char *out, size_t code) {
    out[0] = (char)(0xC0 | code >> 6);
    out[1] = (char)(0x80 | (code & 0x3F));
}

/* How the accented letter that `text` starts with is spelled the other way; false if it has none.
 */
static bool respell_letter(const char *text, bool joined, char spelling[4]) {
    for (size_t i = 0; letters[i]; i++) {
        char forms[2][4] = {{letters[i]}};
        put_character(forms[0] + 1, FIRST_MARK + (size_t)marks[i] - 'A');
        put_character(forms[1], FIRST_ACCENTED + i);
        if (letters[i] != '.' && strncmp(text, forms[!joined], strlen(forms[!joined])) == 0) {
            memcpy(spelling, forms[joined], sizeof *forms);
            return true;
        }
    }
    return false;
}

void hm_path_respell(hm_path *respelled, const char *path, bool joined) {
    char *end = respelled->text;
    while (*path && end + 4 <= respelled->text + sizeof respelled->text) {
        if ((unsigned char)path[1] >= 0x80 && respell_letter(path, joined, end)) {
            path += joined ? 3 : 2;
            end += joined ? 2 : 3;
        } else {
            *end++ = *path++;
        }
    }
    *(*path ? respelled->text : end) = '\0'; /* a path that outgrows its room is no path */
}
