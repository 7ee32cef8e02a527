package dev.diorama.internal.storage.identity;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns a handle into a guid and back, by a salted scramble.
 *
 * @param seed null if each salt is random
 * @param round how many salts came before this one. Handles repeat after a restart or a rollback, so entities from such a
 *     past can only join a world that has moved on to a later round
 */
public record GuidMint(@Nullable Long seed, long round, long highSalt, long lowSalt) {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long INVERSE = 0xF1DE83E19937733DL;

    public static GuidMint of(@Nullable Long seed, long round) {
        if (seed == null) {
            UUID salt = UUID.randomUUID();
            return new GuidMint(null, round, salt.getMostSignificantBits(), salt.getLeastSignificantBits());
        }
        long high = scramble(scramble(seed + MULTIPLIER) + round);
        return new GuidMint(seed, round, high, scramble(high + MULTIPLIER));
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
