package dev.diorama.internal.cooked;

import dev.diorama.internal.files.ByteSink;
import dev.diorama.internal.files.ByteSource;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Column;
import dev.diorama.spi.Columns;
import dev.diorama.spi.TraitType;
import dev.diorama.spi.form.ValueForm;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One trait of a cooked scene, both ways: the runs of rows that have it, then each saved column over those rows. An object
 * that repeats is written once.
 */
final class TraitColumns {
    private TraitColumns() {}

    /** Tells whether a game's trait is the one that was cooked: its schema, and the defaults that come from the game's code. */
    static int stampOf(TraitType<?> type) {
        ByteSink out = new ByteSink();
        out.text(type.schemaJson());
        Columns<?> blank = type.newColumns(1, EntityBatch.NO_ENTITIES);
        blank.reset(0);
        for (int index = 0; index < type.columns().size(); index++) {
            Column column = type.columns().get(index);
            if (column.isSaved() && blank.array(index) instanceof Object[] values) {
                column.objectForm().write(values[0], new BinaryWriter(out));
            }
        }
        byte[] stamp = out.toArray();
        return CookedFile.crcOf(stamp, stamp.length);
    }

    /** {@code rows} are all the cooked entities, in the order that a load gives them slots. */
    static void write(Storage storage, int trait, long[] rows, ByteSink out) {
        int[] holders = IntStream.range(0, rows.length)
                .filter(at -> storage.page(rows[at]).holds(trait, Page.row(rows[at])))
                .toArray();
        IntStream.Builder runs = IntStream.builder();
        for (int first = 0, end = 1; first < holders.length; end++) {
            if (end == holders.length || holders[end] != holders[end - 1] + 1 || holders[end] % Page.ROWS == 0) {
                runs.add(holders[first]).add(end - first);
                first = end;
            }
        }
        out.ints(runs.build().toArray());
        List<Column> columns = storage.registry.types().get(trait).columns();
        for (int index = 0; index < columns.size(); index++) {
            List<Object> objects = new ArrayList<>();
            for (int at = 0; columns.get(index).isSaved() && at < holders.length; at++) {
                Object array = storage.page(rows[holders[at]]).columnsFor(trait).array(index);
                if (array instanceof Object[] values) {
                    objects.add(values[Page.row(rows[holders[at]])]);
                } else {
                    out.numbers(array, Page.row(rows[holders[at]]), 1);
                }
            }
            if (!objects.isEmpty()) {
                writeObjects(columns.get(index).objectForm(), objects, out);
            }
        }
    }

    /** As stretches of equal values: each a length, and the number of an earlier value or 0 and a new one. */
    private static void writeObjects(ValueForm<Object> form, List<Object> objects, ByteSink out) {
        List<ByteBuffer> encoded = new ArrayList<>();
        for (Object value : objects) {
            ByteSink alone = new ByteSink();
            form.write(value, new BinaryWriter(alone));
            encoded.add(ByteBuffer.wrap(alone.toArray()));
        }
        Map<ByteBuffer, Integer> numbers = new HashMap<>();
        BinaryWriter writer = new BinaryWriter(out);
        for (int first = 0, end = 1; first < objects.size(); end++) {
            if (end == objects.size() || !encoded.get(end).equals(encoded.get(first))) {
                Integer known = numbers.putIfAbsent(encoded.get(first), numbers.size() + 1);
                out.count(end - first);
                out.count(known == null ? 0 : known);
                if (known == null) {
                    form.write(objects.get(first), writer);
                }
                first = end;
            }
        }
    }

    /** Gives the runs, as pairs of a first row and a count. None crosses a page. References stay as they were written. */
    static int[] read(Storage storage, int trait, Page[] pages, ByteSource in) {
        TraitType<?> type = storage.registry.types().get(trait);
        int[] runs = in.ints();
        for (int run = 0; run < runs.length; run += 2) {
            Page page = pages[runs[run] >>> Page.SHIFT];
            Columns<?> columns = page.columnsFor(trait);
            int first = Page.row(runs[run]);
            int end = first + runs[run + 1];
            if (end <= first || !Bits.get(page.alive, end - 1)) {
                throw new IndexOutOfBoundsException("A run ends beyond the entities.");
            }
            for (int row = first; type.hasRuntimeFields() && row < end; row++) {
                columns.reset(row);
            }
            for (int row = first; row < end; row = (row | 63) + 1) {
                columns.markAdded(row, -1L << row & (end > (row | 63) ? -1L : ~(-1L << end)));
            }
        }
        for (int index = 0; index < type.columns().size(); index++) {
            Column column = type.columns().get(index);
            Stretches objects = column.form() == null ? null : new Stretches(column, in);
            for (int run = 0; column.isSaved() && run < runs.length; run += 2) {
                Object array = pages[runs[run] >>> Page.SHIFT].columnsFor(trait).array(index);
                if (objects != null) {
                    objects.fill((Object[]) array, Page.row(runs[run]), runs[run + 1]);
                } else {
                    in.numbers(array, Page.row(runs[run]), runs[run + 1]);
                }
            }
        }
        return runs;
    }

    private static final class Stretches {
        private final ValueForm<Object> form;
        private final boolean isShared;
        private final ByteSource in;
        private final BinaryReader reader;
        private final List<Object> seen = new ArrayList<>();
        private int current;
        private int left;

        Stretches(Column column, ByteSource in) {
            this.form = column.objectForm();
            this.isShared = column.kind() == Column.Kind.VALUE;
            this.in = in;
            this.reader = new BinaryReader(in);
        }

        void fill(Object[] array, int from, int count) {
            for (int row = from; row < from + count; ) {
                if (left == 0) {
                    left = Math.max(1, in.count());
                    current = in.count() - 1;
                    if (current < 0) {
                        current = seen.size();
                        seen.add(form.read(reader));
                    }
                }
                Object value = seen.get(current);
                int end = row + Math.min(left, from + count - row);
                for (left -= end - row; row < end; row++) {
                    array[row] = isShared ? value : form.copy(value);
                }
            }
        }
    }
}
