package dev.diorama.internal.storage.rollback;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.PageImage;
import dev.diorama.internal.storage.SpawnImage;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.events.ChangeReader;
import dev.diorama.internal.storage.identity.GuidMint;
import dev.diorama.internal.storage.sets.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One place in a ring of checkpoints. Once its arrays have grown to fit, neither taking nor restoring allocates. */
public final class WorldImage {
    final BitSet numbers = new BitSet();

    private final Storage storage;
    private final SpawnImage spawning;
    private final List<History.Part> parts = new ArrayList<>();
    private final List<ChangeReader> readers = new ArrayList<>();
    private final List<Group> underived = new ArrayList<>();
    private final LongList stripsDue = new LongList();
    private @Nullable PageImage[] pages = {};
    private GuidMint mint;

    public WorldImage(Storage storage) {
        this.storage = storage;
        spawning = new SpawnImage(storage);
        mint = storage.guids.mint;
        storage.history.parts.forEach(part -> parts.add(part.get()));
    }

    PageImage page(int index) {
        return Objects.requireNonNull(pages[index]);
    }

    public void prepare() {
        for (int at = 0; at < parts.size(); at++) {
            parts.get(at).prepare();
        }
    }

    public void take() {
        if (pages.length < storage.pages.length) {
            pages = Arrays.copyOf(pages, storage.pages.length);
        }
        numbers.clear();
        numbers.or(storage.numbers);
        for (int index = 0; index < storage.pages.length; index++) {
            Page page = storage.pages[index];
            PageImage image = pages[index];
            if (page != null) {
                image = image != null && image.page == page ? image : new PageImage(page);
                image.take();
            }
            pages[index] = page == null ? null : image;
        }
        spawning.take();
        storage.changes.listOpen(readers);
        SpawnImage.copy(storage.guids.underived, underived);
        stripsDue.copyFrom(storage.references.stripsDue);
        mint = storage.guids.mint;
        for (int at = 0; at < parts.size(); at++) {
            parts.get(at).take();
        }
    }

    /** {@code rollback} serves the whole ring. */
    public void restore(Rollback rollback) {
        storage.hooks.runner.beginChange();
        try {
            rollback.runRemoveHooks(this);
            int held = storage.hooks.hold();
            try {
                putBack(rollback);
                rollback.queueHooks();
            } finally {
                storage.hooks.release(held);
            }
            rollback.forgetHooksWrites(this);
            for (int at = 0; at < parts.size(); at++) {
                parts.get(at).restored();
            }
        } finally {
            storage.hooks.runner.endChange();
        }
    }

    private void putBack(Rollback rollback) {
        storage.beginStructuralChange();
        storage.history.restores++;
        storage.changes.reopenOnly(readers);
        spawning.restorePages(numbers);
        rollback.restorePages(this);
        spawning.restoreRest();
        SpawnImage.copy(underived, storage.guids.underived);
        storage.references.stripsDue.copyFrom(stripsDue);
        storage.guids.mint = mint;
        for (int at = 0; at < parts.size(); at++) {
            parts.get(at).restore();
        }
    }
}
