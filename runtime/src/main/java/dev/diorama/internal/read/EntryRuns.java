package dev.diorama.internal.read;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonToken;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.SkippingParser;
import dev.diorama.internal.read.EntryCutter.Cut;
import dev.diorama.internal.workers.Batches;
import dev.diorama.internal.workers.WorkerPool;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Collectors;

/**
 * Reads a long list of entries a page at a time, shared among workers. Each run goes through the one reader into a
 * storage of its own, and they join in file order, so entities get the slots that one thread would give. A run that
 * does not read cleanly is left, with all after it, to the file's own parser, which knows what to say about it.
 */
final class EntryRuns {
    private final SceneBuilder builder;
    private final EntryCutter cutter;
    private final Deque<Run> open = new ArrayDeque<>();

    EntryRuns(SceneBuilder builder, EntryCutter cutter) {
        this.builder = builder;
        this.cutter = cutter;
    }

    /** Reads what it can of the list that the parser is at the start of. The parser goes on with the rest. */
    void read(SkippingParser parser, WorkerPool pool, Runnable checkpoint) throws IOException {
        int firstLine = parser.currentTokenLocation().getLineNr();
        if (!cutter.takeOver(parser)) {
            return;
        }
        try (Batches<Run> batches = new Batches<>(pool)) {
            Deque<byte[]> spare = new ArrayDeque<>();
            for (boolean cutting = true; cutting || !batches.isEmpty(); ) {
                checkpoint.run();
                if (cutting && batches.wantsMore()) {
                    Cut cut = cutter.next(spare.isEmpty() ? new byte[0] : spare.pop());
                    cutting = cut != null;
                    if (cut != null) {
                        open.add(new Run(cut, firstLine - 1 + cut.linesBefore(), builder.newPart()));
                        batches.add(open.getLast());
                    }
                } else if (batches.takeOldest().clean) {
                    builder.append(open.element().part);
                    parser.skipLines(open.element().cut.lines());
                    spare.push(open.remove().cut.bytes());
                } else {
                    break;
                }
            }
        } finally {
            open.forEach(run -> run.part.storage.discard());
            cutter.handBack(open.stream().map(run -> run.cut).collect(Collectors.toList()));
        }
    }

    private static final class Run implements Runnable {
        final Cut cut;
        final SceneBuilder part;
        boolean clean;
        private final int linesBefore;

        Run(Cut cut, int linesBefore, SceneBuilder part) {
            this.cut = cut;
            this.linesBefore = linesBefore;
            this.part = part;
        }

        @Override
        public void run() {
            // Two deep, as the list is in its file.
            byte[] bytes = cut.bytes();
            bytes[0] = bytes[1] = '[';
            bytes[cut.end()] = bytes[cut.end() + 1] = ']';
            try (SkippingParser parser = new SkippingParser(Json.parser(bytes, cut.end() + EntryCutter.MARGIN))) {
                parser.skipLines(linesBefore);
                parser.nextToken();
                parser.nextToken();
                part.readEntries(parser, () -> {});
                JsonLocation end = parser.currentTokenLocation();
                // A cut falls inside a CRLF, and the parser counts its first half as a line.
                int lines = cut.lines() + (bytes[cut.end() - 1] == '\r' ? 1 : 0);
                clean = end.getByteOffset() == cut.end()
                        && end.getLineNr() == linesBefore + lines + 1
                        && part.entries.size() == EntryCutter.RUN_ENTRIES
                        && parser.nextToken() == JsonToken.END_ARRAY;
            } catch (IOException | ProblemException wrongCutOrBadFile) {
                clean = false;
            }
        }
    }
}
