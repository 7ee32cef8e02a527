package dev.diorama.internal.storage.identity;

import org.jspecify.annotations.Nullable;

/**
 * An entity's identity. The canonical form, 8-4-4-4-12 lower-case hex, is two numbers; any other stays text.
 *
 * @param text null for the canonical form
 */
public record Guid(long high, long low, @Nullable String text) {
    private static final int LENGTH = 36;

    public static Guid of(String text) {
        return of(text.toCharArray(), 0, text.length());
    }

    /** Reads straight from a parser's buffer, making no string for the canonical form. */
    public static Guid of(char[] chars, int start, int length) {
        if (length == LENGTH
                && chars[start + 8] == '-'
                && chars[start + 13] == '-'
                && chars[start + 18] == '-'
                && chars[start + 23] == '-') {
            long first = hex(chars, start, 8);
            long second = hex(chars, start + 9, 4);
            long third = hex(chars, start + 14, 4);
            long fourth = hex(chars, start + 19, 4);
            long fifth = hex(chars, start + 24, 12);
            if ((first | second | third | fourth | fifth) >= 0) {
                return new Guid(first << 32 | second << 16 | third, fourth << 48 | fifth, null);
            }
        }
        return new Guid(0, 0, new String(chars, start, length));
    }

    /** Negative if a character is no lower-case hex digit. Digits are random, so this avoids branching on them. */
    private static long hex(char[] chars, int start, int count) {
        long value = 0;
        int invalid = 0;
        for (int at = start; at < start + count; at++) {
            int c = chars[at];
            invalid |= ((c - '0') | ('9' - c)) & ((c - 'a') | ('f' - c));
            value = value << 4 | (((c & 15) + 9 * (c >> 6)) & 15);
        }
        return invalid < 0 ? -1 : value;
    }

    int tableHash() {
        return tableHash(high, low, text);
    }

    static int tableHash(long high, long low, @Nullable String text) {
        long mixed = (text == null ? high * 31 + low : text.hashCode()) * 0x9E3779B97F4A7C15L;
        return (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    @Override
    public String toString() {
        if (text != null) {
            return text;
        }
        // Not through UUID, whose numbers TeaVM lacks.
        char[] chars = new char[LENGTH];
        for (int at = 0, digit = 0; at < LENGTH; at++) {
            boolean isDash = at == 8 || at == 13 || at == 18 || at == 23;
            chars[at] = isDash
                    ? '-'
                    : Character.forDigit((int) ((digit < 16 ? high : low) >>> (60 - 4 * digit++)) & 15, 16);
        }
        return new String(chars);
    }
}
