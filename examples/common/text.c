/* A font of 3 by 5 dots. Each octal digit is a row, the top one first. */
#include "app.h"

#include <string.h>

static const uint16_t digits[] = {075557, 026227, 071747, 071717, 055711,
                                  074717, 074757, 071122, 075757, 075717};
static const uint16_t capitals[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                    055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                    025552, 065644, 025563, 065655, 034216, 072222, 055557,
                                    055552, 055775, 055255, 055222, 071247};

static unsigned glyph_of(char letter) {
    if (letter >= '0' && letter <= '9') {
        return digits[letter - '0'];
    }
    return letter >= 'A' && letter <= 'Z' ? capitals[letter - 'A'] : 0;
}

int text_width(const char *text, int dot) {
    return ((int)strlen(text) * 4 - 1) * dot;
}

void draw_text(SDL_Renderer *renderer, const char *text, int x, int y, int dot) {
    for (; *text; text++, x += 4 * dot) {
        for (int i = 0; i < 15; i++) {
            if (glyph_of(*text) >> (14 - i) & 1) {
                SDL_RenderFillRect(renderer,
                                   &(SDL_Rect){x + i % 3 * dot, y + i / 3 * dot, dot, dot});
            }
        }
    }
}
