package dev.diorama.jmh.compare;

/**
 * How long a benchmark runs in one fork.
 *
 * @param millis the length of an iteration; one always holds at least one call
 * @param forks how many forks it gets if it is ours or the fastest reference. Any other gets one
 */
record Effort(int warmups, int samples, int millis, int forks) {
    /** The kinds of benchmark, by what a sample costs. */
    @SuppressWarnings("ImmutableEnumChecker") // An effort is a record of ints.
    enum Kind {
        /** Many calls fit in an iteration. */
        BRIEF(new Effort(5, 3, 100, 2), new Effort(5, 5, 500, 3)),
        /** A frame of a game, which has much code to compile. */
        GAME(new Effort(14, 5, 400, 1), new Effort(20, 5, 500, 3)),
        /** A few calls fit in an iteration, so the compiler needs longer to see enough of them. */
        MEDIUM(new Effort(6, 4, 250, 1), new Effort(6, 5, 500, 1)),
        /** One call an iteration, of a few hundredths of a second. */
        SHORT_SHOT(new Effort(30, 15, 1, 2), new Effort(40, 25, 1, 3)),
        /** A call is a good part of a second. The compiler takes several to finish, when they leave it no core. */
        LONG(new Effort(7, 5, 1, 1), new Effort(10, 11, 1, 3)),
        /** The same where the collector's sizing of the heap, which differs from one JVM to the next, matters much. */
        LONG_AND_VARIED(new Effort(6, 4, 1, 2), new Effort(10, 11, 1, 5)),
        /** A call takes seconds, and warms itself up. */
        VERY_LONG(new Effort(1, 2, 1, 1), new Effort(2, 5, 1, 2)),
        /** A call takes time that is quadratic in the entities, and needs no precision to lose. */
        QUADRATIC(new Effort(0, 1, 1, 1), new Effort(1, 3, 1, 1)),
        /** A stall, which is rehearsed in its setup and varies widely. */
        STALL(new Effort(2, 11, 1, 1), new Effort(2, 25, 1, 3)),
        /** A stall behind seconds of background work. */
        LONG_STALL(new Effort(1, 5, 1, 1), new Effort(2, 11, 1, 2)),
        /** A count of bytes, which hardly varies once the code is compiled. */
        BYTES(new Effort(4, 3, 1, 1), new Effort(15, 5, 1, 1)),
        /** The heap that a world keeps. */
        HEAP(new Effort(1, 3, 1, 1), new Effort(1, 3, 1, 1)),
        /** Only the first call in a JVM counts. */
        COLD(new Effort(0, 1, 1, 3), new Effort(0, 1, 1, 9));

        private final Effort quick;
        private final Effort full;

        Kind(Effort quick, Effort full) {
            this.quick = quick;
            this.full = full;
        }

        Effort effort(boolean isQuick) {
            return isQuick ? quick : full;
        }
    }
}
