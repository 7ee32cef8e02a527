package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.diorama.core.Transient;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Stunned;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random steps against a naive world of maps, keyed by guid. */
class ModelTest {
    private static final class Naive {
        String parent = "";
        boolean active = true;
        Integer health;
        boolean stunned;
        String aim;
    }

    private final Map<String, Naive> model = new LinkedHashMap<>();
    private final Map<Query, Predicate<Naive>> queries = new LinkedHashMap<>();
    private SceneManager scenes;
    private World world;
    private Random random;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void theWorldAgreesWithTheModel(int seed, @TempDir Path folder) {
        GameFolder game = new GameFolder(folder);
        game.scene("level");
        scenes = game.load("level");
        world = scenes.world();
        random = new Random(seed);
        queries.put(world.query(Health.class), naive -> naive.health != null);
        queries.put(world.query(Filter.all().none(Stunned.class, Transient.class)), naive -> !naive.stunned);
        queries.put(
                world.query(Filter.all().any(Health.class, Aim.class).none(Stunned.class)),
                naive -> (naive.health != null || naive.aim != null) && !naive.stunned);
        for (int step = 0; step < 1200; step++) {
            switch (random.nextInt(40)) {
                case 0 -> {
                    scenes.save();
                    scenes.loadNow("level");
                }
                case 1, 2 -> changeInsideALoop();
                default -> change();
            }
            if (step % 10 == 0) {
                compare();
            }
        }
        assertThat(game.problems).isEmpty();
    }

    private String pick() {
        return new ArrayList<>(model.keySet()).get(random.nextInt(model.size()));
    }

    private boolean isUnder(String guid, String ancestor) {
        return !guid.isEmpty() && (guid.equals(ancestor) || isUnder(model.get(guid).parent, ancestor));
    }

    private boolean isActive(Naive naive) {
        return naive.active && (naive.parent.isEmpty() || isActive(model.get(naive.parent)));
    }

    private void change() {
        if (model.isEmpty() || random.nextInt(4) == 0) {
            model.put(world.guid(world.spawn()), new Naive());
            return;
        }
        String guid = pick();
        Naive naive = model.get(guid);
        long entity = world.findByGuid(guid);
        switch (random.nextInt(8)) {
            case 0 -> {
                model.keySet()
                        .removeAll(model.keySet().stream()
                                .filter(other -> isUnder(other, guid))
                                .toList());
                world.destroy(entity);
            }
            case 1 -> {
                naive.health = random.nextInt(100);
                world.set(entity, new Health(naive.health));
            }
            case 2 -> {
                naive.health = null;
                naive.stunned = true;
                world.remove(entity, Health.class);
                world.add(entity, Stunned.class);
            }
            case 3 -> {
                naive.stunned = false;
                world.remove(entity, Stunned.class);
            }
            case 4 -> {
                naive.aim = pick();
                world.set(entity, new Aim(world.findByGuid(naive.aim), 0));
            }
            case 5 -> {
                naive.active = random.nextInt(3) > 0;
                world.setActive(entity, naive.active);
            }
            default -> {
                String parent = random.nextInt(4) == 0 ? "" : pick();
                if (!isUnder(parent, guid)) {
                    naive.parent = parent;
                    scenes.graph().setParent(entity, world.findByGuid(parent));
                }
            }
        }
    }

    private Set<String> matches(Predicate<Naive> test) {
        return model.keySet().stream()
                .filter(guid -> test.test(model.get(guid)) && isActive(model.get(guid)))
                .collect(Collectors.toSet());
    }

    private void changeInsideALoop() {
        Query query = new ArrayList<>(queries.keySet()).get(random.nextInt(queries.size()));
        Set<String> unvisited = matches(queries.get(query));
        Set<String> alwaysMatched = new HashSet<>(unvisited);
        query.forEach(entity -> {
            assertThat(matches(queries.get(query))).contains(world.guid(entity));
            assertThat(unvisited.remove(world.guid(entity))).isTrue();
            change();
            alwaysMatched.retainAll(matches(queries.get(query)));
        });
        assertThat(unvisited).containsNoneIn(alwaysMatched);
    }

    private void compare() {
        queries.forEach((query, test) -> assertThat(
                        Arrays.stream(query.toArray()).mapToObj(world::guid).toList())
                .containsExactlyElementsIn(matches(test)));
        assertThat(world.size()).isEqualTo(model.size() + 1);
        model.forEach((guid, naive) -> {
            long entity = world.findByGuid(guid);
            assertThat(scenes.graph().parent(entity)).isEqualTo(world.findByGuid(naive.parent));
            assertThat(world.find(entity, Health.class))
                    .isEqualTo(naive.health == null ? null : new Health(naive.health));
            if (naive.aim != null) {
                long target = world.get(entity, Aim.class).targetId();
                assertWithMessage("aim of " + guid)
                        .that(world.isAlive(target) ? target : World.NONE)
                        .isEqualTo(world.findByGuid(naive.aim));
            }
        });
    }
}
