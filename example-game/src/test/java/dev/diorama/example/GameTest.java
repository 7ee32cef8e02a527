package dev.diorama.example;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.Transform;
import dev.diorama.example.gdx.Collider;
import dev.diorama.example.gdx.Session;
import dev.diorama.example.traits.Ember;
import dev.diorama.example.traits.Follow;
import dev.diorama.example.traits.Player;
import dev.diorama.problem.Problem;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GameTest {
    private final List<Problem> problems = new ArrayList<>();
    private final List<String> told = new ArrayList<>();
    private Session session;
    private SceneManager scenes;
    private World world;
    private Walkthrough play;

    @TempDir
    Path saves;

    static List<String> story() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/story.txt"), UTF_8);
    }

    private void start(UnaryOperator<SceneManagerBuilder> setUp) {
        session = Session.start(
                setUp.apply(SceneManager.builder(Path.of("project")).problems(problems::add)), saves);
        scenes = session.scenes();
        world = scenes.world();
        play = new Walkthrough(session.game(), told::add);
    }

    private void startOnTheMoor() {
        start(UnaryOperator.identity());
        play.walk(12, 8.6f);
        play.leave(12, 2);
    }

    @AfterEach
    void nothingWentWrongAndEveryBodyIsFreed() {
        scenes.unloadAll();
        assertThat(session.physics().bodyCount()).isEqualTo(0);
        session.close();
        assertThat(problems).isEmpty();
    }

    @Test
    void theWalkthroughTellsItsStory() throws IOException {
        start(UnaryOperator.identity());
        play.playToSave();
        play.playFromSave();
        assertThat(told).containsExactlyElementsIn(story()).inOrder();
    }

    /** So that an edit in the editor makes a diff of its own lines. */
    @Test
    void everyLevelIsInTheFormThatDioramaWrites() throws IOException {
        start(UnaryOperator.identity());
        List<Path> levels;
        try (Stream<Path> files = Files.walk(Path.of("project/scenes"))) {
            levels = files.filter(file -> file.toString().endsWith(".scene.json"))
                    .toList();
        }
        assertThat(levels).isNotEmpty();
        for (Path level : levels) {
            try (SceneManager plain = scenes.builderLike(AssetSource.folder(Path.of("project")))
                    .problems(problem -> {})
                    .build()) {
                Scene scene = plain.loadNow(Path.of("project").relativize(level).toString())
                        .scene();
                assertWithMessage("%s, which diorama resave mends", level)
                        .that(Files.readString(level).replace("\r\n", "\n"))
                        .isEqualTo(new String(plain.toJson(scene), UTF_8));
            }
        }
    }

    @Test
    void soIsEveryPrefab(@TempDir Path copy) throws IOException {
        start(UnaryOperator.identity());
        Files.createDirectory(copy.resolve("prefabs"));
        List<String> paths = scenes.assets().manifest().index().entries().stream()
                .filter(entry -> entry.type().equals("prefab"))
                .map(AssetEntry::path)
                .toList();
        assertThat(paths).isNotEmpty();
        for (String path : paths) {
            Files.copy(Path.of("project", path), copy.resolve(path));
        }
        try (SceneManager plain = scenes.builderLike(AssetSource.folder(copy)).build()) {
            for (String path : paths) {
                String scene = "{\"version\": 12, \"entities\": [{\"guid\": \"root\", \"prefab\": \"%s\"}]}";
                plain.loadNow(
                        "stage",
                        LoadOptions.newGame()
                                .preloaded(scene.formatted(
                                        plain.assets().manifest().guidOf(path))));
                plain.prefabs().save(plain.world().findByGuid("root"), path);
                assertWithMessage(path)
                        .that(Files.readString(Path.of("project", path)).replace("\r\n", "\n"))
                        .isEqualTo(Files.readString(copy.resolve(path)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "0.2.0"})
    void theStoryGoesOnFromASaveOfEachRelease(String release) throws IOException {
        Files.copy(
                Path.of("src/test/resources/released", release, "slot-quick.save"), saves.resolve("slot-quick.save"));
        start(UnaryOperator.identity());
        play.playFromSave();

        assertThat(told.get(told.size() - 1)).isEqualTo(story().get(story().size() - 1));
    }

    @Test
    void theStoryIsTheSameWhenLoadsAreSlowAndFinishOutOfOrder() throws IOException {
        Random random = new Random(1);
        Executor dawdling = work -> CompletableFuture.delayedExecutor(random.nextInt(25), TimeUnit.MILLISECONDS)
                .execute(work);
        start(builder -> builder.workers(dawdling));
        play.playToSave();
        play.playFromSave();
        assertThat(told).containsExactlyElementsIn(story()).inOrder();
    }

    @Test
    void thePlayerKeepsItsHandleAndBodyThroughDoorsAndALevelStaysAsItWasLeft() {
        startOnTheMoor();
        long player = world.singleton(Player.class);
        Object body = world.get(player, Collider.class).body();

        play.leave(6.5f, 12);

        assertThat(scenes.primary().name()).isEqualTo("cottage");
        assertThat(world.singleton(Player.class)).isEqualTo(player);
        assertThat(world.get(player, Collider.class).body()).isSameInstanceAs(body);
        assertThat(world.get(player, Transform.class).y()).isWithin(0.01f).of(4);
        assertThat(world.query(Ember.class).count()).isEqualTo(0);
    }

    @Test
    void anAreaStreamsBackAsItWasLeftWithABodyForEachCollider() {
        startOnTheMoor();
        play.walk(6.5f, 8.5f, 30.5f, 8.5f, 30.5f, 13.6f, 30.5f, 8.5f, 66, 8.5f);
        assertThat(scenes.isLoaded("moor/marsh")).isFalse();

        play.walk(25, 8.5f);

        assertThat(world.isAlive(world.findByGuid("marsh-shrine"))).isTrue();
        assertThat(scenes.graph().findByPath(world.findByGuid("marsh-shrine"), "Ember"))
                .isEqualTo(World.NONE);
        assertThat(session.physics().bodyCount())
                .isEqualTo(world.query(Filter.all(Collider.class).includingInactive())
                        .count());
    }

    @Test
    void theShadesOfANestedPrefabFollowOneAnother() {
        startOnTheMoor();
        long haunt = world.findByGuid("marsh-haunt");
        long first = scenes.prefabs().member(haunt, 2);
        long second = scenes.prefabs().member(haunt, 3);
        long third = scenes.prefabs().member(haunt, 4);

        assertThat(world.get(second, Follow.class).targetId()).isEqualTo(first);
        assertThat(world.get(third, Follow.class).targetId()).isEqualTo(second);
    }

    @Test
    void theCellarIsATiledMapWithWallsAndAWayBack() {
        start(UnaryOperator.identity());
        play.walk(14, 7.5f);
        play.leave(15.5f, 9.5f);
        assertThat(scenes.primary().name()).isEqualTo("cellar");
        session.game().steer(-1, 0);
        run(4);
        assertThat(position().x()).isWithin(0.05f).of(8.35f);

        play.leave(14.5f, 8.5f);
        assertThat(scenes.primary().name()).isEqualTo("cottage");
    }

    @Test
    void aWallStopsThePlayer() {
        start(UnaryOperator.identity());
        session.game().steer(0, -1);
        run(2);
        assertThat(position().y()).isWithin(0.05f).of(3.35f);
    }

    @Test
    void nothingMovesUnderThePauseMenuEvenInASaveThatWasMadeThere() {
        start(UnaryOperator.identity());
        scenes.await(scenes.loadAdditive("menus/pause"));
        run(0.1f);
        Transform before = position();
        scenes.await(session.game().quickSave());
        scenes.await(session.game().quickLoad());

        session.game().steer(1, 0);
        run(1);
        assertThat(position()).isEqualTo(before);

        session.game().togglePause();
        run(1);
        assertThat(position().x()).isGreaterThan(before.x() + 3);
    }

    @Test
    void rewindingGoesBackAsFarAsTheLastDoorAndPlayGoesOnFromThere() {
        startOnTheMoor();
        Transform atTheDoor = position();
        play.walk(6.5f, 8.5f, 12, 8.5f);
        session.game().flash();
        run(0.1f);
        assertThat(position().x()).isGreaterThan(atTheDoor.x() + 3);

        session.game().setRewinding(true);
        run(6);
        assertThat(position().x()).isWithin(0.2f).of(atTheDoor.x());
        assertThat(world.get(Player.class).recharge()).isEqualTo(0);
        assertThat(scenes.primary().name()).isEqualTo("moor");

        session.game().setRewinding(false);
        play.walk(6.5f, 8.5f, 12, 8.5f);
        assertThat(position().x()).isWithin(0.2f).of(12);
    }

    @Test
    void startingAgainForgetsEverything() {
        startOnTheMoor();
        scenes.await(session.game().restart());
        assertThat(world.get(Player.class).embers()).isEqualTo(0);
        assertThat(world.query(Ember.class).count()).isEqualTo(1);
    }

    @Test
    void loadingWithNoSaveSaysSoAndTheGameGoesOn() {
        startOnTheMoor();
        scenes.await(session.game().quickLoad().exceptionally(failure -> null));
        assertThat(told).contains("  There is no save that can be loaded.");
        assertThat(world.get(Player.class).embers()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"base", "crypt", "moor", "moor/graves", "menus/pause"})
    void aSceneRunsWithNoPlayerAsWhenTheEditorOpensIt(String scene) {
        start(UnaryOperator.identity());
        scenes.loadNow(scene, LoadOptions.newGame());
        run(0.5f);
        assertThat(scenes.primary().name()).isEqualTo(scene);
        assertThat(world.findSingleton(Player.class)).isEqualTo(World.NONE);
    }

    private Transform position() {
        return world.get(world.singleton(Player.class), Transform.class);
    }

    private void run(float seconds) {
        for (int frame = 0; frame < seconds * 60; frame++) {
            scenes.update(1 / 60f);
        }
    }
}
