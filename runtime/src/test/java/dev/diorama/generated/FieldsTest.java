package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.FormerName;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.OnMissing;
import dev.diorama.annotations.Range;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.SavedName;
import dev.diorama.annotations.SavedWith;
import dev.diorama.annotations.Trait;
import dev.diorama.core.EntityAttributes;
import dev.diorama.core.EntityAttributesRef;
import dev.diorama.core.Transform;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Cursor;
import dev.diorama.trait.AssetLookup;
import dev.diorama.trait.FieldCodec;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class FieldsTest {
    // docs:begin trait-fields
    record Point(float x, float y) {}

    enum Pace {
        WALK,
        @SavedName("flat-out")
        @FormerName("RUN")
        FLAT_OUT
    }

    /**
     * Walks a route.
     *
     * @param speed metres per second
     */
    @Trait(requires = Transform.class)
    @FormerName("Guard")
    record Patrol(
            @Default("4") @Range(min = 0, max = 20) @FormerName("velocity")
            float speed,

            @Default("flat-out") Pace pace,
            @Default("{\"y\": 2}") Point home,
            List<Point> route,
            @EntityId(onMissing = OnMissing.STRIP_TRAIT) long leaderId,
            @NotEntityId("row in the item table") int lootId,
            @Rgb @Default("#ff8800") int tint,
            @AssetRef("texture") String icon,
            @RuntimeOnly Object body) {}
    // docs:end trait-fields

    // docs:begin trait-codec
    static final class BitsCodec implements FieldCodec<BitSet> {
        @Override
        public BitSet initial() {
            return new BitSet();
        }

        @Override
        public BitSet read(ValueReader in) {
            return BitSet.valueOf(in.readBytes(new byte[0]));
        }

        @Override
        public void write(BitSet value, ValueWriter out) {
            out.writeBytes(value.toByteArray());
        }

        @Override
        public BitSet copy(BitSet value) {
            return (BitSet) value.clone();
        }
    }

    @Trait
    record Fog(@SavedWith(BitsCodec.class) BitSet explored) {}
    // docs:end trait-codec

    record Floor(
            @SavedWith(BitsCodec.class) BitSet walls,
            @AssetRef("tiles") List<String> sets) {}

    @Trait
    record Tower(List<Floor> floors) {}

    record Order(
            String verb, @EntityId(requires = Fog.class) long targetId) {}

    @Trait
    record Squad(@EntityId long leaderId, @EntityId List<Long> memberIds, Order current, List<Order> orders) {}

    @Trait(singleton = true)
    record Score(int points) {}

    private final World world = Fixtures.newWorld();

    @Test
    void aTraitStartsAtItsDefaultsWithWhatItRequires() {
        long guard = world.spawn();

        world.add(guard, Patrol.class);

        assertThat(world.get(guard, Patrol.class))
                .isEqualTo(new Patrol(4, Pace.FLAT_OUT, new Point(0, 2), List.of(), 0, 0, 0xFF8800, "", null));
        assertThat(world.has(guard, Transform.class)).isTrue();
    }

    @Test
    void cursorsReachANestedRecordWholeOrByField() {
        long guard = spawnWith(Patrol.class);

        // docs:begin trait-cursors
        PatrolRef.of(world, guard).speed(6).home(new Point(1, 1)).homeX(3);
        float x = PatrolView.of(world, guard).homeX();
        // docs:end trait-cursors

        assertThat(x).isEqualTo(3f);
        assertThat(PatrolView.of(world, guard).home()).isEqualTo(new Point(3, 1));
        assertThat(PatrolView.of(world, guard).get().speed()).isEqualTo(6f);
    }

    @Test
    void aCursorOfAnAbsentOrLostTraitSaysSo() {
        long guard = spawnWith(Patrol.class);
        PatrolRef kept = PatrolRef.of(world, guard);

        world.destroy(guard);
        long successor = spawnWith(Patrol.class);

        assertThat(PatrolView.find(world, guard)).isNull();
        assertThat(FogView.find(world, successor)).isNull();
        assertThrows(IllegalArgumentException.class, () -> FogView.of(world, successor));
        assertThrows(IllegalStateException.class, () -> kept.speed(9));
        assertThat(PatrolView.find(world, successor).speed()).isEqualTo(4f);
    }

    @Test
    void aSingletonTakesOneLine() {
        world.spawn(new Score(1));

        ScoreRef.of(world).points(ScoreView.of(world).points() + 1);

        assertThat(world.get(Score.class)).isEqualTo(new Score(2));
    }

    @Test
    void aListIsCopiedInAndCannotBeChangedInPlace() {
        PatrolRef patrol = PatrolRef.of(world, spawnWith(Patrol.class));
        List<Point> route = new ArrayList<>(List.of(new Point(1, 2)));

        patrol.route(route);
        route.clear();

        assertThat(patrol.route()).containsExactly(new Point(1, 2));
        assertThrows(UnsupportedOperationException.class, () -> patrol.route().clear());
    }

    @Test
    void aBadValueNamesItsFieldAndStoresNothing() {
        long squad = world.spawn(new Squad(0, List.of(), new Order("hold", 0), List.of()));
        SquadRef ref = SquadRef.of(world, squad);
        Squad before = ref.get();

        assertRefused("Squad.current.verb", () -> ref.set(new Squad(squad, List.of(), new Order(null, 0), List.of())));
        assertRefused("Squad.current", () -> ref.current(null));
        assertRefused("Squad.orders.verb", () -> ref.orders(List.of(new Order(null, 0))));
        assertRefused("Squad.memberIds", () -> ref.memberIds(Arrays.asList(squad, null)));
        assertRefused("Squad.memberIds", () -> ref.memberIds(List.of(-1L)));
        assertRefused("Squad.leaderId", () -> ref.leaderId(-1));

        assertThat(ref.get()).isEqualTo(before);
    }

    @Test
    void noTwoEntitiesShareACodecsValue() {
        BitSet shared = new BitSet();
        long first = world.spawn(new Fog(shared), new Tower(List.of(new Floor(shared, List.of()))));
        long second = world.spawn(world.get(first, Fog.class), world.get(first, Tower.class));

        FogRef.of(world, first).explored().set(1);
        TowerRef.of(world, first).floors().get(0).walls().set(1);

        assertThat(shared.isEmpty()).isTrue();
        assertThat(FogView.of(world, second).explored().isEmpty()).isTrue();
        assertThat(TowerView.of(world, second).floors().get(0).walls().isEmpty())
                .isTrue();
    }

    @Test
    void aCodecsValueIsNotCopiedBackIntoItsOwnRow() {
        FogRef fog = FogRef.of(world, spawnWith(Fog.class));
        BitSet explored = fog.explored();

        assertThat(fog.explored(explored).set(fog.get()).explored()).isSameInstanceAs(explored);
    }

    @Test
    void copiedRowsAreEqualAndShareNothingMutable() {
        long tower = world.spawn(new Tower(List.of(new Floor(new BitSet(), List.of("a")))));
        Columns<Tower> source = world.columnsOf(tower, Tower.class, TowerTrait.HASH);
        Columns<Tower> bulk = TowerTrait.TYPE.newColumns(row(tower) + 1, source.entities());
        Columns<Tower> single = TowerTrait.TYPE.newColumns(1, source.entities());

        bulk.copyRows(source, row(tower) + 1, false);
        single.copySaved(0, source, row(tower));
        assertThat(single.sameSaved(0, source, row(tower))).isTrue();
        TowerRef.of(world, tower).floors().get(0).walls().set(3);

        assertThat(single.sameSaved(0, source, row(tower))).isFalse();
        assertThat(single.sameSaved(0, bulk, row(tower))).isTrue();
    }

    @Test
    void referencesAreRemappedAtEveryDepth() {
        long squad = world.spawn(new Squad(1, List.of(2L, 0L), new Order("a", 3), List.of(new Order("b", 4))));
        List<String> seen = new ArrayList<>();

        world.columnsOf(squad, Squad.class, SquadTrait.HASH).remap(row(squad), (stored, field) -> {
            seen.add(field.path() + field.requires().size());
            return stored * 1000;
        });

        assertThat(seen).containsExactly("leaderId0", "memberIds0", "current.targetId1", "orders.targetId1");
        assertThat(world.get(squad, Squad.class))
                .isEqualTo(new Squad(1000, List.of(2000L, 0L), new Order("a", 3000), List.of(new Order("b", 4000))));
        assertThat(SquadView.of(world, squad).orders())
                .isSameInstanceAs(SquadView.of(world, squad).orders());
    }

    @Test
    void assetsAreVisitedAtEveryDepth() {
        long tower = world.spawn(new Tower(List.of(new Floor(new BitSet(), List.of("stone", "moss")))));
        List<String> seen = new ArrayList<>();

        world.columnsOf(tower, Tower.class, TowerTrait.HASH)
                .visitAssets(row(tower), (kind, guid) -> seen.add(kind + ":" + guid));

        assertThat(seen).containsExactly("tiles:stone", "tiles:moss").inOrder();
    }

    @Test
    void anAssetLookupRemembersItsAnswerUntilTheRowIsReset() {
        List<String> loads = new ArrayList<>();
        AssetLookup<String> textures = (reference, memo, row) -> {
            if (memo[row] == null) {
                loads.add(reference);
                memo[row] = "pixels of " + reference;
            }
            return (String) memo[row];
        };
        long guard = spawnWith(Patrol.class);

        assertThat(PatrolRef.of(world, guard).icon("a").icon(textures)).isEqualTo("pixels of a");
        PatrolView.of(world, guard).icon(textures);
        world.remove(guard, Patrol.class);
        world.add(guard, Patrol.class);
        PatrolRef.of(world, guard).icon("b").icon(textures);

        assertThat(loads).containsExactly("a", "b").inOrder();
    }

    @Test
    void whatTheWorldOwnsIsShownButCannotBeSetThroughTheTrait() {
        long parent = world.spawn();
        long child = world.spawnChild(parent, EntityAttributes.named("child"));
        EntityAttributesRef attributes = EntityAttributesRef.of(world, child);

        assertThat(attributes.parentId()).isEqualTo(parent);
        assertThat(attributes.set(attributes.get()).guid()).isEqualTo(world.guid(child));
        assertRefused(
                "EntityAttributes.guid",
                () -> attributes.set(new EntityAttributes("x", true, 0, 0, "", "other", "", "")));
        assertThat(attributes.name()).isEqualTo("child");
    }

    private long spawnWith(Class<? extends Record> trait) {
        return world.spawn(entity -> world.add(entity, trait));
    }

    private static int row(long entity) {
        return (int) entity % Cursor.PAGE_ROWS;
    }

    private static void assertRefused(String field, Runnable change) {
        assertThat(assertThrows(IllegalArgumentException.class, change::run))
                .hasMessageThat()
                .startsWith(field + " ");
    }
}
