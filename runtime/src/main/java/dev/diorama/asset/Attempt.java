package dev.diorama.asset;

import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.Streams;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One try at loading a slot: resolve and read on a worker, then upload on the game thread. */
final class Attempt {
    final AssetSlot slot;
    /** Whether the slot's dependents were made from something else, and must be made again if this succeeds. */
    final boolean outdatesDependents;

    final List<AssetSlot> needs = new ArrayList<>();

    @Nullable
    Decoded<?, ?> decoded;

    private final AssetManifest manifest;
    private final long asked;
    private @Nullable AssetRequest request;

    Attempt(AssetSlot slot, boolean outdatesDependents, AssetManifest manifest) {
        this.slot = slot;
        this.outdatesDependents = outdatesDependents;
        this.manifest = manifest;
        asked = manifest.now();
    }

    /** The background half. */
    Decoded<?, ?> read() throws IOException {
        String reference = slot.key.reference();
        if (AssetIds.isInternalPath(reference)) {
            throw new Unresolved(AssetIds.internalPathRefusal(reference));
        }
        AssetEntry entry = AssetIds.isUrl(reference) ? null : resolve(reference);
        request = new AssetRequest(manifest.source(), reference, entry == null ? reference : entry.path());
        AssetEntry whole = entry != null && entry.isPart() ? manifest.index().at(entry.path()) : null;
        AssetLoader<?, ?> loader = whole == null ? slot.table.loader() : new Alias(slot.key.kind(), whole.guid());
        return Decoded.read(loader, request);
    }

    private @Nullable AssetEntry resolve(String reference) {
        boolean needsEntry = AssetIds.isGuid(reference);
        try {
            AssetEntry entry = manifest.find(reference, asked);
            if (entry == null && needsEntry) {
                throw new Unresolved(
                        "No file of the project has this guid as its \"id\" or in its .meta.json sidecar.");
            }
            return entry;
        } catch (ProblemException noIndex) {
            if (needsEntry) {
                throw new Unresolved(noIndex.problem().message());
            }
            return null;
        }
    }

    Set<AssetSlot.Key> askedFor() {
        return request == null ? Set.of() : request.needs;
    }

    Set<String> files() {
        return request == null ? Set.of() : request.files;
    }

    /** The dependencies that are ready. One that is not is missing, or waits for this slot in a cycle. */
    Map<AssetSlot.Key, Upload> readyNeeds() {
        Map<AssetSlot.Key, Upload> ready = new HashMap<>();
        for (AssetSlot need : needs) {
            Upload upload = need.current;
            if (upload != null && need.attempt == null) {
                ready.put(need.key, upload);
            }
        }
        return ready;
    }

    /** The game-thread half. */
    static Upload upload(Decoded<?, ?> decoded, List<AssetSlot> needs, Map<AssetSlot.Key, Upload> ready) {
        AssetDependencies dependencies = new AssetDependencies() {
            @Override
            @SuppressWarnings("unchecked") // A kind's name stands for one type.
            public <A> @Nullable A get(AssetKind<A> kind, String reference) {
                Upload upload = ready.get(new AssetSlot.Key(kind.name(), reference));
                return upload == null ? null : (A) upload.asset;
            }
        };
        return decoded.upload(dependencies, needs, new ArrayList<>(ready.values()));
    }

    MissingAsset explain(Throwable thrown) {
        if (thrown instanceof Unresolved unresolved) {
            return slot.missing(MissingAsset.Reason.UNRESOLVED, unresolved.why, null);
        }
        String location = request == null ? slot.key.reference() : request.location();
        String message;
        if (Streams.isAbsence(thrown)) {
            message = "There is no file " + thrown.getMessage() + ".";
        } else if (thrown instanceof ProblemException refusal) {
            message = refusal.problem().toString();
        } else {
            message = "Loading " + location + " failed: " + Objects.toString(thrown.getMessage(), thrown.toString());
        }
        return slot.missing(MissingAsset.Reason.FAILED, message, thrown);
    }

    private static final class Unresolved extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final String why;

        Unresolved(String why) {
            super(why, null, false, false);
            this.why = why;
        }
    }

    /** A sprite's guid stands for its whole texture, which is then loaded once however many sprites it has. */
    private record Alias(String kind, String guid) implements AssetLoader<String, Object> {
        @Override
        public String read(AssetRequest request) {
            request.dependOn(kind, guid);
            return guid;
        }

        @Override
        public Object upload(String whole, AssetDependencies dependencies) {
            Object asset = dependencies.get(new AssetKind<>(kind), whole);
            if (asset == null) {
                throw new IllegalStateException("the file that holds it is missing.");
            }
            return asset;
        }
    }
}
