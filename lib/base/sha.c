/* As FIPS 180-4 defines them. */
#include "lib/base/sha.h"

#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/buf.h"

enum { BLOCK = 64 };

struct sha {
    enum sha_kind kind;
    uint32_t state[8];
    uint64_t length;
    uint8_t block[BLOCK];
};

static uint32_t rotate_right(uint32_t word, int bits)
{
    return word >> bits | word << (32 - bits);
}

static void sha1_rounds(uint32_t *state, uint32_t *words)
{
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
    for (int i = 0; i < 80; i++) {
        if (i >= 16)
            words[i] =
                rotate_right(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 31);
        uint32_t mixed = i < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                         : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                         : i < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                                  : (b ^ c ^ d) + 0xca62c1d6;
        mixed += rotate_right(a, 27) + e + words[i];
        e = d, d = c, c = rotate_right(b, 2), b = a, a = mixed;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

static void sha256_rounds(uint32_t *state, uint32_t *words)
{
    static const uint32_t constants[] = {
        0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
        0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
        0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
        0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
        0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
        0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
        0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
        0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
        0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
        0xc67178f2};
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5],
             g = state[6], h = state[7];
    for (int i = 0; i < 64; i++) {
        if (i >= 16) {
            uint32_t far = words[i - 15], near = words[i - 2];
            words[i] = words[i - 16] + words[i - 7] +
                       (rotate_right(far, 7) ^ rotate_right(far, 18) ^ far >> 3) +
                       (rotate_right(near, 17) ^ rotate_right(near, 19) ^ near >> 10);
        }
        uint32_t first = h + (rotate_right(e, 6) ^ rotate_right(e, 11) ^ rotate_right(e, 25)) +
                         ((e & f) ^ (~e & g)) + constants[i] + words[i];
        uint32_t second = (rotate_right(a, 2) ^ rotate_right(a, 13) ^ rotate_right(a, 22)) +
                          ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

static void compress(struct sha *sha)
{
    uint32_t words[80];
    for (size_t i = 0; i < 16; i++) {
        const uint8_t *bytes = sha->block + 4 * i;
        words[i] = (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 |
                   bytes[3];
    }
    (sha->kind == SHA_1 ? sha1_rounds : sha256_rounds)(sha->state, words);
}

static void add(struct sha *sha, const char *bytes, size_t length)
{
    while (length) {
        size_t used = sha->length % BLOCK, taken = length < BLOCK - used ? length : BLOCK - used;
        memcpy(sha->block + used, bytes, taken);
        sha->length += taken, bytes += taken, length -= taken;
        if (used + taken == BLOCK)
            compress(sha);
    }
}

static char *finish(struct arena *arena, struct sha *sha)
{
    static const char padding[BLOCK] = "\x80";
    char bits[8];
    for (size_t i = 0; i < sizeof bits; i++)
        bits[i] = (char)(sha->length * 8 >> (56 - 8 * i));
    add(sha, padding, BLOCK - (sha->length + sizeof bits) % BLOCK);
    add(sha, bits, sizeof bits);
    struct buf text = buf_new(arena);
    for (int i = 0; i < (sha->kind == SHA_1 ? 5 : 8); i++)
        buf_printf(&text, "%08x", sha->state[i]);
    return text.text;
}

char *sha_of_file(struct arena *arena, enum sha_kind kind, const char *prefix, size_t prefix_length,
                  const char *path)
{
    static const struct sha starts[] = {
        {.kind = SHA_1, .state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}},
        {.kind = SHA_256,
         .state = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c,
                   0x1f83d9ab, 0x5be0cd19}}};
    struct sha sha = starts[kind];
    char chunk[1 << 16];
    ssize_t got;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    add(&sha, prefix, prefix_length);
    while ((got = read(file, chunk, sizeof chunk)) > 0)
        add(&sha, chunk, (size_t)got);
    close(file);
    return got < 0 ? NULL : finish(arena, &sha);
}
