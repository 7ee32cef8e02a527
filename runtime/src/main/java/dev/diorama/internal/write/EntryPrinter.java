package dev.diorama.internal.write;

import dev.diorama.internal.json.Printer;
import dev.diorama.internal.workers.Batches;
import dev.diorama.internal.workers.WorkerPool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ObjIntConsumer;

/** Prints a scene's list of entries, sharing all but the first few hundred among workers. */
final class EntryPrinter {
    /** Few enough that a batch's text stays in the processor's cache. */
    static final int BATCH = 256;

    private final int count;
    private final ObjIntConsumer<Output> entry;

    /** {@code entry} writes the entry at an index, on any thread. */
    EntryPrinter(int count, ObjIntConsumer<Output> entry) {
        this.count = count;
        this.entry = entry;
    }

    /** Writes the list as the printer's next value. */
    void print(Printer printer, WorkerPool pool) throws IOException {
        printer.beginArray();
        try {
            write(0, new TextOutput(printer));
            writeRest(printer, pool);
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
        printer.endArray();
    }

    private void writeRest(Printer printer, WorkerPool pool) throws IOException {
        Deque<Batch> spare = new ArrayDeque<>();
        try (Batches<Batch> batches = new Batches<>(pool)) {
            for (int next = BATCH; next < count || !batches.isEmpty(); ) {
                if (next < count && batches.wantsMore()) {
                    Batch batch = spare.isEmpty() ? new Batch(printer) : spare.pop();
                    batch.first = next;
                    batches.add(batch);
                    next += BATCH;
                } else {
                    spare.push(batches.takeOldest());
                    spare.element().text.writeTo(printer.bypass());
                }
            }
        }
    }

    private void write(int first, Output out) {
        for (int index = first; index < Math.min(first + BATCH, count); index++) {
            entry.accept(out, index);
        }
    }

    private final class Batch implements Runnable {
        final ByteArrayOutputStream text = new ByteArrayOutputStream();
        int first;
        private final Printer printer;

        Batch(Printer whole) throws IOException {
            printer = whole.continuation(text);
        }

        @Override
        public void run() {
            try {
                text.reset();
                write(first, new TextOutput(printer));
                printer.bypass();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
