package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.json;
import static dev.diorama.testgame.GameFolder.saved;
import static dev.diorama.testgame.GameFolder.state;
import static dev.diorama.testgame.Textures.picture;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.asset.AssetSource;
import dev.diorama.asset.MissingAsset;
import dev.diorama.internal.Facades;
import dev.diorama.spi.Cursor;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.testgame.Picture;
import dev.diorama.testgame.PictureView;
import dev.diorama.testgame.Textures;
import dev.diorama.trait.AssetLookup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneAssetsTest {
    private final Textures textures = new Textures();
    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene(
                "town",
                entity("wall", picture(game, "brick")),
                entity("sky", picture(game, "cloud")),
                entity("hero", "'Persistent':true," + picture(game, "face")));
        game.prefab("bat", GameFolder.row(1, 0, "bat", picture(game, "wing")));
        game.scene("depths", entity("floor", picture(game, "moss")));
        game.sceneOn("cave", "depths", entity("hole", picture(game, "cloud")), GameFolder.instance("bat", "bat", ""));
    }

    private SceneManager open() {
        return game.builder().loader(Textures.KIND, textures).build();
    }

    @Test
    void sharedAndCarriedAssetsAreNeverLoadedAgain() {
        SceneManager scenes = open();
        AssetLookup<String> lookup = scenes.assets().lookup(Textures.KIND);
        List<String> seenByHooks = new ArrayList<>();
        scenes.world()
                .onAdd(
                        Picture.class,
                        entity -> seenByHooks.add(
                                PictureView.of(scenes.world(), entity).image(lookup)));
        scenes.loadNow("town");
        scenes.loadNow("cave");
        assertThat(textures.live).containsExactly("cloud", "face", "moss", "wing");
        scenes.loadNow("depths");

        assertThat(textures.live).containsExactly("face", "moss");
        assertThat(textures.uploads).containsExactly("brick", "cloud", "face", "moss", "wing");
        assertThat(seenByHooks).doesNotContain(null);
        scenes.close();
        assertThat(textures.live).isEmpty();
    }

    @Test
    void aKeptEntityHoldsOnToAnAssetThatItTookFromADroppedScene() {
        SceneManager scenes = open();
        game.sceneOn("other", "depths");
        scenes.loadNow("cave");
        scenes.world().set(scenes.world().findByGuid("floor"), new Picture(guid("cloud")));
        scenes.loadNow("other");

        assertThat(textures.live).containsExactly("moss", "cloud");
    }

    @Test
    void aClosedPrefabsAssetsStayWithTheSceneOfItsInstances() {
        SceneManager scenes = open();
        scenes.loadNow("depths");
        try (Prefab bat = scenes.await(scenes.prefabs().load("bat"))) {
            bat.instantiate();
        }
        scenes.update(0);
        assertThat(textures.live).containsExactly("moss", "wing");
        scenes.loadNow("depths");
        assertThat(textures.live).containsExactly("moss");
    }

    @Test
    void missingAssetsAreListedOnceAndCanAbortTheLoad() {
        String gone = "'Picture':{'image':'" + guid("gone") + "'}";
        game.scene(
                "holes",
                entity("a", gone),
                entity("b", gone),
                entity("c", "'Picture':{'image':'/art/brick.png'}"),
                entity("d", picture(game, "moss")));
        SceneManager scenes = open();
        scenes.loadNow("town");
        List<List<MissingAsset>> calls = new ArrayList<>();
        LoadOptions options = LoadOptions.defaults().onMissingAssets(calls::add);

        assertThat(assertThrows(
                                MissingAssetsException.class,
                                () -> scenes.loadNow("holes", options.abortOnMissingAssets()))
                        .missing())
                .hasSize(2);
        scenes.update(0);
        assertThat(textures.live).containsExactly("brick", "cloud", "face");
        assertThat(scenes.loadNow("holes", options).missingAssets()).hasSize(2);
        assertThat(game.takeCodes()).containsExactly("unresolved-asset", "unresolved-asset");
        scenes.loadNow("town", options);
        assertThat(calls.stream().map(List::size).toList())
                .containsExactly(2, 2, 0)
                .inOrder();
    }

    @Test
    void resourcesAreRebuiltFromReferencesAndWhatUnknownDataMentions() {
        game.sceneWith(
                "level",
                ",'resources':[{'type':'audio','path':'unused'},{'type':'audio','path':'tune'}]",
                entity("a", "'Jukebox':{'playlist':'[tune]'},'Renderable3D':{'mesh':'%s'}".formatted(guid("mesh"))),
                GameFolder.instance("bat", "bat", "'overrides':{'1':{" + picture(game, "moss") + "}}"));

        assertThat(saved(game.load("level")).get("resources"))
                .isEqualTo(json(
                        "[{'type':'audio','path':'tune'},{'type':'mesh','path':'%s'},{'type':'prefab','path':'%s'},{'type':'texture','path':'%s'}]"
                                .formatted(guid("mesh"), guid("bat"), guid("moss"))));
    }

    private static List<Integer> ownerCounts(SceneManager scenes) {
        return Stream.of("brick", "cloud", "face", "moss", "wing")
                .map(name -> scenes.assets().ownerCount("texture", guid(name)))
                .toList();
    }

    private static void settle(SceneManager scenes, ManualWorkers workers) {
        for (int frame = 0; frame < 10; frame++) {
            workers.runAll();
            scenes.update(0);
        }
    }

    @Test
    void aCancellationAtAnyStepLeavesTheWorldAndEveryOwnerCountAlone() {
        ManualWorkers workers = new ManualWorkers();
        SceneManager scenes = game.builder()
                .loader(Textures.KIND, textures)
                .workers(workers)
                .uploadBudget(Duration.ZERO)
                .build();
        scenes.load("town");
        settle(scenes, workers);
        Map<String, String> world = state(scenes);
        List<Integer> owners = ownerCounts(scenes);
        int steps = 0;
        for (boolean cancelled = true; cancelled; steps++) {
            assertWithMessage("after %s steps", steps).that(state(scenes)).isEqualTo(world);
            assertThat(ownerCounts(scenes)).isEqualTo(owners);
            assertThat(textures.live).containsExactly("brick", "cloud", "face");
            CompletableFuture<LoadResult> load = scenes.load("cave");
            for (int step = 0; step < steps; step++) {
                if (!workers.runOne()) {
                    scenes.update(0);
                }
            }
            cancelled = load.cancel(false);
            settle(scenes, workers);
        }

        assertThat(steps).isGreaterThan(4);
        assertThat(textures.live).containsExactly("cloud", "face", "moss", "wing");
        assertThat(Facades.inside(scenes.world()).slotCapacity()).isAtMost(3 * Cursor.PAGE_ROWS);
    }

    @Test
    void aFailureOfAnyReadLeavesTheWorldAndEveryOwnerCountAlone() {
        AssetSource folder = AssetSource.folder(game.root);
        AtomicInteger untilFailure = new AtomicInteger(-1);
        AssetSource flaky = new AssetSource() {
            @Override
            public InputStream open(String path) throws IOException {
                if (untilFailure.getAndDecrement() == 0) {
                    throw new IOException("the disk is tired");
                }
                return folder.open(path);
            }

            @Override
            public List<String> list() throws IOException {
                return folder.list();
            }

            @Override
            public Path file(String path) {
                return folder.file(path);
            }
        };
        SceneManager scenes = game.builder(flaky)
                .loader(Textures.KIND, textures)
                .workers(Runnable::run)
                .build();
        scenes.loadNow("town");
        Map<String, String> world = state(scenes);
        List<Integer> owners = ownerCounts(scenes);
        int reads = 0;
        for (boolean failed = true; failed; reads++) {
            assertWithMessage("after %s reads", reads).that(state(scenes)).isEqualTo(world);
            assertThat(ownerCounts(scenes)).isEqualTo(owners);
            assertThat(textures.live).containsExactly("brick", "cloud", "face");
            untilFailure.set(reads);
            CompletableFuture<LoadResult> load =
                    scenes.load("cave", LoadOptions.defaults().abortOnMissingAssets());
            GameFolder.tickUntil(scenes, load::isDone);
            scenes.update(0);
            failed = load.isCompletedExceptionally();
        }

        assertThat(reads).isGreaterThan(5);
    }
}
