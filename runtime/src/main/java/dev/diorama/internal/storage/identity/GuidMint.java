package dev.diorama.internal.storage.identity;

import java.util.Random;

/**
 * Turns a handle into a guid and back, by a salted scramble.
 *
 * @param round how many high salts came before this one. Handles repeat after a restart or a rollback, so entities from
 *     such a past can only join a world that has moved on to a later round
 * @param lowSalt the same in every round, so that a guid can be told to be minted
 */
public record GuidMint(boolean isSeeded, long round, long firstSalt, long highSalt, long lowSalt) {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long INVERSE = 0xF1DE83E19937733DL;

    public static GuidMint seeded(long seed) {
        long salt = scramble(seed + MULTIPLIER);
        return new GuidMint(true, 0, salt, salt, scramble(salt + MULTIPLIER));
    }

    static GuidMint random() {
        // A salt must be unique, not secret, and the first SecureRandom would hold up a game's start.
        Random random = new Random();
        long high = random.nextLong() ^ scramble(System.currentTimeMillis());
        return new GuidMint(false, 0, high, high, random.nextLong() ^ scramble(System.nanoTime()));
    }

    GuidMint after(long earlier) {
        return new GuidMint(isSeeded, earlier + 1, firstSalt, scramble(firstSalt + earlier + 1), lowSalt);
    }

    Guid guidOf(long entity) {
        long high = scramble(entity ^ highSalt);
        return new Guid(high, scramble(high ^ lowSalt), null);
    }

    boolean mayHaveMade(Guid guid) {
        return guid.low() == scramble(guid.high() ^ lowSalt);
    }

    long entityOf(Guid guid) {
        return fold(fold(fold(guid.high()) * INVERSE) * INVERSE) ^ highSalt;
    }

    public static long scramble(long value) {
        return fold(fold(fold(value) * MULTIPLIER) * MULTIPLIER);
    }

    /** Its own inverse. */
    private static long fold(long value) {
        return value ^ (value >>> 32);
    }
}
