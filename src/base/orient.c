/* Dekker's exact product and Knuth's exact sum, gathered into terms whose bits do not overlap. */
#include "base/orient.h"

typedef struct {
    double terms[12]; /* smallest first */
    int count;
} exact_sum;

static void exact_add(exact_sum *sum, double value) {
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        double total = value + sum->terms[i];
        double taken = total - value;
        double lost = (value - (total - taken)) + (sum->terms[i] - taken);
        if (lost != 0) {
            sum->terms[kept++] = lost;
        }
        value = total;
    }
    if (value != 0) {
        sum->terms[kept++] = value;
    }
    sum->count = kept;
}

/* The leading 26 bits. */
static double upper_half_of(double value) {
    double spread = value * 134217729.0;
    return spread - (spread - value);
}

static void exact_add_product(exact_sum *sum, double a, double b) {
    double a_high = upper_half_of(a);
    double b_high = upper_half_of(b);
    double a_low = a - a_high;
    double b_low = b - b_high;
    double product = a * b;
    exact_add(sum, a_low * b_low - (product - a_high * b_high - a_low * b_high - a_high * b_low));
    exact_add(sum, product);
}

int hm_orient_exactly(hm_vec a, hm_vec b, hm_vec c) {
    const hm_vec ring[4] = {a, b, c, a};
    exact_sum sum = {{0}, 0};
    for (int i = 0; i < 3; i++) {
        exact_add_product(&sum, ring[i].x, ring[i + 1].y);
        exact_add_product(&sum, -ring[i].y, ring[i + 1].x);
    }
    return sum.count == 0 ? 0 : sum.terms[sum.count - 1] > 0 ? 1 : -1;
}
