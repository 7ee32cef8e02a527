package dev.diorama.jmh.compare;

/** What a row's figures are in. Benchmarks give nanoseconds or bytes for a whole call. */
enum Unit {
    NANOS_EACH("ns/entity", 1, true),
    MICROS("us", 1e3, false),
    MILLIS("ms", 1e6, false),
    BYTES_EACH("bytes/entity", 1, true),
    BYTES("bytes/frame", 1, false);

    final String label;
    private final double divisor;
    private final boolean perEntity;

    Unit(String label, double divisor, boolean perEntity) {
        this.label = label;
        this.divisor = divisor;
        this.perEntity = perEntity;
    }

    double convert(double raw, int entities) {
        return raw / divisor / (perEntity ? entities : 1);
    }
}
