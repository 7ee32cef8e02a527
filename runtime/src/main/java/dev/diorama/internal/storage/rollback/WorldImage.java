package dev.diorama.internal.storage.rollback;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.PageImage;
import dev.diorama.internal.storage.SpawnImage;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.events.ChangeReader;
import dev.diorama.internal.storage.identity.GuidMint;
import dev.diorama.internal.storage.sets.Bits;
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

    /** Serves the whole ring. */
    final Rollback rollback;

    /** 0 while it holds no whole state. */
    long mark;

    /** The latest mark that both this state and the world follow from. Later entities may share a handle by chance. */
    long fork;

    /** During a restore: the image of that mark. */
    private @Nullable WorldImage shared;

    private final Storage storage;
    private final SpawnImage spawning;
    private final List<History.Part> parts = new ArrayList<>();
    private final List<ChangeReader> readers = new ArrayList<>();
    private final List<Group> underived = new ArrayList<>();
    private final LongList stripsDue = new LongList();
    private @Nullable PageImage[] pages = {};
    private GuidMint mint;

    public WorldImage(Storage storage, Rollback rollback) {
        this.storage = storage;
        this.rollback = rollback;
        spawning = new SpawnImage(storage);
        mint = storage.guids.mint;
        storage.history.parts.forEach(part -> parts.add(part.get()));
    }

    PageImage page(int index) {
        return Objects.requireNonNull(pages[index]);
    }

    /** Notes the rows of a page that hold the same entity here and in the world. */
    void findSurvivors(int index, long[] into) {
        Arrays.fill(into, 0);
        if (shared != null && shared.numbers.get(index) && numbers.get(index)) {
            page(index).findSurvivors(into);
            if (shared != this) {
                long[] older = Bits.create();
                shared.page(index).findSurvivors(older);
                Arrays.setAll(into, word -> into[word] & older[word]);
            }
        }
    }

    public void prepare() {
        for (int at = 0; at < parts.size(); at++) {
            parts.get(at).prepare();
        }
    }

    /** Gives the new mark. */
    public long take() {
        mark = 0;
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
        mark = ++storage.history.lastMark;
        fork = mark;
        return mark;
    }

    public void restore() {
        shared = fork == mark ? this : storage.history.imageOf(fork);
        storage.hooks.runner.beginChange();
        try {
            for (int at = 0; at < parts.size(); at++) {
                parts.get(at).beforeRestore();
            }
            rollback.runRemoveHooks(this);
            int held = storage.hooks.hold();
            try {
                putBack();
                rollback.queueHooks();
            } finally {
                storage.hooks.release(held);
            }
            rollback.forgetHooksWrites(this);
            for (int at = 0; at < parts.size(); at++) {
                parts.get(at).restored();
            }
        } finally {
            shared = null;
            storage.hooks.runner.endChange();
        }
    }

    private void putBack() {
        storage.beginStructuralChange();
        storage.history.restores++;
        storage.changes.reopenOnly(readers);
        spawning.restorePages(numbers);
        rollback.restorePages(this);
        spawning.restoreRest();
        storage.history.arriveAt(this);
        SpawnImage.copy(underived, storage.guids.underived);
        storage.references.stripsDue.copyFrom(stripsDue);
        storage.guids.mint = mint;
        for (int at = 0; at < parts.size(); at++) {
            parts.get(at).restore();
        }
    }
}
