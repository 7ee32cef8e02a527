package dev.diorama.spi;

/**
 * Tells whether a page is still in a world: its count changes when the page is dropped. The counts of many pages share
 * an array, so that a swap can end their leases without touching them. For the runtime's own use.
 *
 * @param counts not a copy
 * @param at which of them is this page's
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Lease(int[] counts, int at) {
    /** Tells this use of a page number from the others. */
    public int count() {
        return counts[at];
    }

    /** For rows that no swap drops. */
    public static Lease unending() {
        return new Lease(new int[1], 0);
    }
}
