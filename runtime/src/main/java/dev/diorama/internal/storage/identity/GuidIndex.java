package dev.diorama.internal.storage.identity;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Every entity's guid, both ways. An entity that was given none has one that is a reversible scramble of its handle,
 * so minting stores nothing, and a copy of the world on another thread mints the same.
 */
public final class GuidIndex {

    /** Each searched table costs a lookup one probe, and merging one into {@link #loose} costs a swap its size. */
    private static final int MOST_SCENE_TABLES = 4;

    private static final int LARGEST_MERGED_TABLE = 16_384;

    /** The scenes whose own tables are searched. */
    public final List<Owner> scenes = new ArrayList<>();

    /** Guids given since their scene joined, those of entities that outlived it, and those of scenes beyond a few. */
    GuidTable loose = new GuidTable();

    /** From the guid that a prefab's member once had to its present one. Shared with staging worlds, on any thread. */
    private final Map<Guid, Guid> renamed;

    private final Storage storage;

    /** Instances whose members' guids wait until somebody could ask for them. */
    public final List<Group> underived = new ArrayList<>();

    private int pruneAt = 64;

    public GuidMint mint;

    public GuidIndex(Storage storage, @Nullable GuidIndex kin) {
        this.renamed = kin == null ? new ConcurrentHashMap<>() : kin.renamed;
        this.mint = kin == null ? GuidMint.random() : kin.mint;
        this.storage = storage;
    }

    /** Before entities of a snapshot from some round are made: sees to it that no later entity is minted one of their guids. */
    public void avoidGuidsFrom(long round) {
        if (round >= mint.round() && (mint.isSeeded() || storage.history.lastMark > 0)) {
            changeMint(mint.after(round));
        }
    }

    /** For a world that a snapshot from some round replaces. Seeded worlds that load it agree, whatever their past. */
    public void mintAfter(long round) {
        changeMint(mint.isSeeded() ? mint.after(round) : GuidMint.random());
    }

    /** Leaves each living entity the guid that it has. */
    private void changeMint(GuidMint next) {
        for (int index = storage.numbers.nextSetBit(0); index >= 0; index = storage.numbers.nextSetBit(index + 1)) {
            Page page = storage.pageAt(index << Page.SHIFT);
            for (int word = 0; word < Page.WORDS; word++) {
                for (long rows = page.alive[word] & ~page.withGivenGuids(word); rows != 0; rows &= rows - 1) {
                    long entity = page.entity(Bits.lowest(word, rows));
                    label(entity, of(entity));
                    outliveScene(entity);
                }
            }
        }
        mint = next;
    }

    public Guid of(long entity) {
        Page page = storage.page(entity);
        Guid given = page.givenGuid(Page.row(entity));
        if (given == null) {
            Group group = storage.group(entity);
            if (group != null && group.members()[0] != entity) {
                derive(group);
                given = page.givenGuid(Page.row(entity));
            }
        }
        return given != null ? given : mint.guidOf(entity);
    }

    /** Null for a handle that names nothing. */
    public @Nullable Guid ofIfAlive(long entity) {
        Page page = storage.pageOrNull(entity);
        // Before the check, so that for a far entity the two cache misses overlap.
        Guid given = page == null ? null : page.givenGuid(Page.row(entity));
        return !storage.isAlive(entity) ? null : given != null ? given : of(entity);
    }

    /** Whether a file or the game chose the entity's guid, or for a member the root's that it is derived from. */
    public boolean isChosen(long entity) {
        Group group = storage.group(entity);
        long source = group == null ? entity : group.members()[0];
        return storage.isAlive(source) && isGiven(source) && !looksMinted(source);
    }

    public boolean isGiven(long entity) {
        return (storage.page(entity).withGivenGuids(Page.row(entity) >>> 6) & (1L << entity)) != 0;
    }

    /** The living entity with this guid, or 0. */
    public long find(Guid guid) {
        long found = findIndexed(guid);
        if (found == 0 && !underived.isEmpty()) {
            deriveAll();
            found = findIndexed(guid);
        }
        return found != 0 || renamed.isEmpty() ? found : findIndexed(current(guid));
    }

    /** Lets an entity be found by a guid that it once had, while no other has that. */
    public void rename(Guid former, Guid present) {
        renamed.put(former, present);
    }

    boolean anyRenamed() {
        return !renamed.isEmpty();
    }

    /** What has taken the place of a guid, or else that guid. */
    public Guid current(Guid guid) {
        return renamed.getOrDefault(guid, guid);
    }

    private long findIndexed(Guid guid) {
        int hash = guid.tableHash();
        for (int at = scenes.size() - 1; at >= 0; at--) {
            long found = findIn(scenes.get(at), guid, hash);
            if (found != 0) {
                return found;
            }
        }
        long found = loose.find(storage, guid, hash);
        return found != 0 ? found : unmint(guid);
    }

    /** The entity that one scene's file gave this guid, or 0. */
    public long findIn(Owner scene, Guid guid) {
        return findIn(scene, guid, guid.tableHash());
    }

    private long findIn(Owner scene, Guid guid, int hash) {
        return scene.guids.find(storage, guid, hash);
    }

    /** Does {@link #findIn} for many guids, faster. */
    public long[] findAllIn(Owner scene, List<Guid> guids) {
        return scene.guids.findAll(storage, guids);
    }

    /** Prepares for the guids that a scene's file is about to give. */
    public void expect(Owner scene, int count) {
        scene.guids.reserve(count);
    }

    /** Starts indexing a scene that is being read. */
    public void open(Owner scene) {
        scenes.add(scene);
    }

    /** Stops searching the table of a scene that owns nothing any more. */
    public void close(Owner scene) {
        scenes.remove(scene);
    }

    /** Gives an entity of a scene that is being read its guid. */
    public void assignFromFile(long entity, Guid guid) {
        Page page = storage.page(entity);
        page.setGuid(Page.row(entity), guid);
        page.owner(Page.row(entity)).guids.add(guid.tableHash(), (int) entity);
        storage.references.waiters.named(guid);
    }

    /** The same for the first rows of a new page, which nothing waits for. Each has two halves and perhaps a text. */
    public void assignFromFile(Page page, long[] halves, @Nullable String[] texts, int first, int count) {
        RowGuids guids = new RowGuids(page.capacity);
        guids.setAll(halves, texts, first, count);
        page.guids = guids;
        int[] hashes = new int[count];
        for (int row = 0; row < count; row++) {
            hashes[row] = Guid.tableHash(halves[2 * (first + row)], halves[2 * (first + row) + 1], texts[first + row]);
        }
        page.owner(0).guids.addAll(hashes, page.slot(0));
    }

    /** Gives a guid without making the entity findable by it, as for a duplicate that is about to be set aside. */
    public void label(long entity, Guid guid) {
        storage.page(entity).setGuid(Page.row(entity), guid);
    }

    /** Gives a guid that no other entity has. The members of an instance follow their root. */
    public void assign(long entity, Guid guid) {
        storage.page(entity).setGuid(Page.row(entity), guid);
        indexLoosely(entity, guid);
        storage.references.waiters.named(guid);
        Group group = storage.group(entity);
        if (group != null && group.members()[0] == entity) {
            for (long member : group.members()) {
                if (member != entity && storage.isAlive(member)) {
                    storage.page(member).setGuid(Page.row(member), null);
                }
            }
            derive(group);
        }
    }

    /** Keeps an entity findable after the table of the scene that brought it has gone. */
    public void outliveScene(long entity) {
        Guid guid = storage.page(entity).givenGuid(Page.row(entity));
        if (guid != null) {
            indexLoosely(entity, guid);
        }
    }

    /** The same for those of some rows whose scene's table is still searched. */
    public void outliveScenes(Page page, long[] rows) {
        for (int word = 0; page.guids != null && word < Page.WORDS; word++) {
            for (long rest = rows[word] & page.withGivenGuids(word); rest != 0; rest &= rest - 1) {
                int row = Bits.lowest(word, rest);
                if (scenes.contains(page.owner(row))) {
                    outliveScene(page.entity(row));
                }
            }
        }
    }

    private void indexLoosely(long entity, Guid guid) {
        loose.pruneIfFull(storage, 1);
        loose.add(guid.tableHash(), (int) entity);
    }

    /** Takes over the guids of a staging world, once its pages are here. */
    public void absorb(GuidIndex staged) {
        if (staged.loose.size() > loose.size()) {
            GuidTable larger = staged.loose;
            staged.loose = loose;
            loose = larger;
        }
        merge(staged.loose);
        staged.loose = new GuidTable();
        underived.addAll(staged.underived);
        scenes.addAll(staged.scenes);
        while (scenes.size() > MOST_SCENE_TABLES) {
            Owner smallest = Collections.min(scenes, Comparator.comparingInt(scene -> scene.guids.size()));
            if (smallest.guids.size() > LARGEST_MERGED_TABLE) {
                break;
            }
            scenes.remove(smallest);
            merge(smallest.guids);
        }
    }

    private void merge(GuidTable table) {
        if (table.size() > 0) {
            loose.pruneIfFull(storage, table.size());
            loose.addAll(table);
        }
    }

    public void expectDerived(Group group) {
        if (underived.size() >= pruneAt) {
            underived.removeIf(this::isGone);
            pruneAt = Math.max(64, 2 * underived.size());
        }
        underived.add(group);
    }

    private boolean isGone(Group group) {
        for (long member : group.members()) {
            if (storage.isAlive(member)) {
                return false;
            }
        }
        return true;
    }

    /** Indexes the guids of every instance's members. */
    public void deriveAll() {
        for (Group group : underived) {
            for (long member : group.members()) {
                if (storage.isAlive(member) && !isGiven(member)) {
                    of(member);
                }
            }
        }
        underived.clear();
    }

    /** Leaves nothing for {@link #of} to work out and store, so that several threads may call it. */
    public void deriveForReaders() {
        for (Page page : storage.pages) {
            for (int word = 0; page != null && page.groups != null && word < Page.WORDS; word++) {
                for (long rows = page.alive[word] & ~page.withGivenGuids(word); rows != 0; rows &= rows - 1) {
                    of(page.entity(Bits.lowest(word, rows)));
                }
            }
        }
    }

    private void derive(Group group) {
        long[] members = group.members();
        String root = (storage.isAlive(members[0]) ? of(members[0]) : mint.guidOf(members[0])).toString();
        for (int member = 1; member < members.length; member++) {
            long entity = members[member];
            if (storage.isAlive(entity) && !isGiven(entity)) {
                Guid guid = Guid.of(group.guidOf(member, root));
                storage.page(entity).setGuid(Page.row(entity), guid);
                indexLoosely(entity, guid);
                storage.references.waiters.named(guid);
            }
        }
    }

    boolean looksMinted(long entity) {
        return mint.mayHaveMade(of(entity));
    }

    private long unmint(Guid guid) {
        long entity = mint.entityOf(guid);
        return storage.isAlive(entity) && of(entity).equals(guid) ? entity : 0;
    }
}
