package dev.diorama.internal.snapshot;

import dev.diorama.internal.storage.Page;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The traits that the page which was last asked about has columns for. Entities come page by page. */
final class TraitsOfPage {
    private @Nullable Page page;
    private int[] traits = {};

    void forget() {
        page = null;
    }

    int[] of(Page asked) {
        if (asked != page) {
            page = asked;
            int count = 0;
            traits = new int[asked.columns.length];
            for (int trait = 0; trait < traits.length; trait++) {
                traits[count] = trait;
                count += asked.columns[trait] == null ? 0 : 1;
            }
            traits = Arrays.copyOf(traits, count);
        }
        return traits;
    }
}
