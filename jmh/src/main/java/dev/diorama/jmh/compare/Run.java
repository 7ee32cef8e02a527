package dev.diorama.jmh.compare;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;

/**
 * What a run found besides its comparisons, and where.
 *
 * @param sides every side of every row that has a reference
 * @param figures the rows that have none
 */
record Run(String command, String machine, List<Figure> sides, List<Figure> figures) {
    static String thisMachine() {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        return "%d cores (%s), %d GB, %s; %s %s"
                .formatted(
                        system.getAvailableProcessors(),
                        processor().map(model -> model + ", ").orElse("") + system.getArch(),
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        system.getName(),
                        System.getProperty("java.vm.name"),
                        System.getProperty("java.version"));
    }

    /** The JVM does not know the processor's model, so the {@code compare} script passes it in. */
    private static Optional<String> processor() {
        return Optional.of(System.getProperty("processor", "").strip()).filter(model -> !model.isEmpty());
    }
}
