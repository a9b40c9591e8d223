/* A small WebAssembly module that packs the compiled core at build time, and unpacks it on import.
 * It predicts each bit from the instructions and bytes before it, mixes those predictions, and
 * codes the bit arithmetically. That leaves code about a quarter smaller than gzip does.
 * An instance serves one call.
 *
 * No library will do, since the module must fit in 102,400 bytes gzipped, decoder and all, and be
 * ready on import. With the core shrunk by Binaryen, it came to 121,000 bytes under gzip alone,
 * 110,000 with LZMA, and 108,000 with Brotli before counting a decoder. Compiling everything for
 * size took only 3,000 more off. This gives 95,000, and reads no bytes but its own. */
#include <stdbool.h>
#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(#name))) name

#define BUFFER_BYTES (1 << 20)
#define CONTEXTS 5
#define BUCKET_BITS 18
#define ONE 4096         /* probabilities have 12 bits */
#define EVEN_ODDS 0x8000 /* a counter is a probability, then 4 bits of how often it was used */
#define MOST_USES 15
#define FIRST_WEIGHT 0x4C00 /* in 65,536ths */
#define LEARNING_RATE 3

static uint8_t plain[BUFFER_BYTES], packed[BUFFER_BYTES];

uint8_t *EXPORT(plainAddress)(void) {
    return plain;
}

uint8_t *EXPORT(packedAddress)(void) {
    return packed;
}

/* ---- The arithmetic coder ---- */

static bool packing;
static uint32_t low, span = UINT32_MAX, window, packed_count;

/* When unpacking, the given bit is ignored. */
static inline int code_bit(int bit, int chance_of_one) {
    uint32_t middle = low + span / ONE * (uint32_t)chance_of_one;
    bit = packing ? bit : window <= middle;
    uint32_t high = bit ? middle : low + span;
    low = bit ? low : middle + 1;
    while ((low ^ high) >> 24 == 0) {
        if (packing) {
            packed[packed_count] = (uint8_t)(low >> 24);
        }
        window = window << 8 | packed[packed_count++];
        low <<= 8;
        high = high << 8 | 0xFF;
    }
    span = high - low;
    return bit;
}

/* ---- The model ---- */

/* A check of its context, then a counter for each way that half a byte can begin. */
typedef uint16_t bucket[16];

static bucket buckets[1 << BUCKET_BITS];
static int32_t weights[3 * 2][CONTEXTS][MOST_USES + 1];
static int16_t chance_of[ONE], log_odds_of[ONE]; /* log odds are in 256ths, from -ONE / 2 */
static int32_t steps[MOST_USES + 1];

static void start_model(void) {
    double odds_against = 2980.958; /* e to the 8th */
    for (int i = 0, chance = 0; i < ONE; i++, odds_against *= 0.9961013694701175) {
        chance_of[i] = (int16_t)(1 + (ONE - 2) / (1 + odds_against));
        while (chance < ONE && (chance <= chance_of[i] || i == ONE - 1)) {
            log_odds_of[chance++] = (int16_t)(i - ONE / 2);
        }
    }
    for (int uses = 0; uses <= MOST_USES; uses++) {
        steps[uses] = 655360 / (10 * uses + 13);
    }
}

static inline uint32_t mixed(uint32_t hash, uint32_t more) {
    return (hash ^ hash >> 15) * 0x2C9277B5U + more;
}

static inline uint16_t *bucket_for(uint32_t context) {
    uint32_t hash = mixed(mixed(context, 0), 0);
    uint16_t *found = buckets[hash >> (32 - BUCKET_BITS)];
    uint16_t check = (uint16_t)(hash | 1);
    if (found[0] != check) {
        for (int i = 0; i < 16; i++) {
            found[i] = EVEN_ODDS;
        }
        found[0] = check;
    }
    return found;
}

/* Not inlined: an engine optimises a running module only from one call to the next. */
__attribute__((noinline)) static uint32_t code_nibble(uint32_t nibble, const uint32_t *contexts,
                                                      uint32_t before, uint32_t weight_set) {
    uint16_t *counters[CONTEXTS];
#pragma unroll
    for (int k = 0; k < CONTEXTS; k++) {
        counters[k] = bucket_for(mixed(contexts[k], before * CONTEXTS + (uint32_t)k));
    }
    uint32_t node = 1;
    for (int place = 3; place >= 0; place--) {
        int32_t *weight[CONTEXTS], input[CONTEXTS], sum = 0;
#pragma unroll
        for (int k = 0; k < CONTEXTS; k++) {
            weight[k] = &weights[weight_set][k][counters[k][node] & MOST_USES];
            input[k] = log_odds_of[counters[k][node] >> 4];
            sum += input[k] * (*weight[k] + FIRST_WEIGHT) >> 8;
        }
        sum = (sum >> 8) + ONE / 2;
        int chance = chance_of[sum < 0 ? 0 : sum < ONE ? sum : ONE - 1];
        int bit = code_bit((int)(nibble >> place & 1), chance);
        int error = (bit * ONE - chance) * LEARNING_RATE;
#pragma unroll
        for (int k = 0; k < CONTEXTS; k++) {
            int own = counters[k][node] >> 4;
            int uses = counters[k][node] & MOST_USES;
            own += (bit * (ONE - 1) - own) * steps[uses] >> 16;
            counters[k][node] = (uint16_t)(own << 4 | (uses + (uses < MOST_USES)));
            *weight[k] += (input[k] * error + 0x2000) >> 14;
        }
        node = 2 * node + (uint32_t)bit;
    }
    return node - 16;
}

/* ---- Following the instructions, roughly: a wrong guess costs only space ---- */

static bool is_float_constant(uint32_t opcode) {
    return opcode == 0x43 || opcode == 0x44;
}

/* The variable-length numbers that follow an opcode, or the bytes of a float. */
static uint32_t operand_count(uint32_t opcode) {
    if (is_float_constant(opcode)) {
        return opcode == 0x43 ? 4 : 8;
    }
    bool loads_or_stores = opcode >= 0x28 && opcode <= 0x3E;
    bool opens_block = opcode >= 0x02 && opcode <= 0x04;
    bool jumps = opcode == 0x0C || opcode == 0x0D || opcode == 0x10;
    bool names_variable = opcode >= 0x20 && opcode <= 0x24;
    bool is_integer = opcode == 0x41 || opcode == 0x42;
    return loads_or_stores ? 2
                           : opens_block || jumps || names_variable || is_integer || opcode >= 0xFC;
}

static void code_bytes(uint32_t count) {
    uint32_t opcodes = 0, bytes = 0, operands = 0;
    static uint8_t last_operand[256]; /* by opcode */
    start_model();
    for (uint32_t i = 0; i < count; i++) {
        uint32_t opcode = opcodes & 0xFF;
        bool is_float = is_float_constant(opcode);
        uint32_t state = operands + (operands && bytes & 0x80 && !is_float ? 8 : 0);
        uint32_t habit = operands ? last_operand[opcode] << 16 | state << 8 | opcode : opcodes;
        uint32_t contexts[CONTEXTS] = {state << 8 | opcode, opcodes << 8 | state, habit,
                                       bytes & 0xFFFF, bytes};
        uint32_t weight_set = 2 * (operands < 2 ? operands : 2);
        uint32_t upper = code_nibble(plain[i] >> 4, contexts, 16, weight_set);
        uint32_t byte = upper << 4 | code_nibble(plain[i], contexts, upper, weight_set + 1);
        plain[i] = (uint8_t)byte;
        bytes = bytes << 8 | byte;
        if (operands) {
            last_operand[opcode] = (uint8_t)byte;
            operands -= is_float || byte < 0x80;
        } else {
            opcodes = opcodes << 8 | byte;
            operands = operand_count(byte);
        }
    }
}

/* Packs `count` plain bytes, and returns how many they became. */
uint32_t EXPORT(pack)(uint32_t count) {
    packing = true;
    code_bytes(count);
    for (int shift = 24; shift >= 0; shift -= 8) {
        packed[packed_count++] = (uint8_t)(low >> shift);
    }
    return packed_count;
}

/* Gives back `count` plain bytes. */
void EXPORT(unpack)(uint32_t count) {
    while (packed_count < 4) {
        window = window << 8 | packed[packed_count++];
    }
    code_bytes(count);
}
