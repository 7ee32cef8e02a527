package dev.diorama.asset;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.asset.TextAssets.TEXT;
import static dev.diorama.asset.TextAssets.guid;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.diorama.asset.TextAssets.Text;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.trait.AssetLookup;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class AssetsTest {
    @TempDir
    Path root;

    private final List<Runnable> reads = new ArrayList<>();
    private TextAssets files;
    private Assets assets;

    @BeforeEach
    void makeCache() {
        files = new TextAssets(root, reads::add, () -> {});
        assets = files.assets;
        files.write("mesh", "mesh model material");
        files.write("model", "model");
        files.write("material", "material");
    }

    private void settle() {
        do {
            while (!reads.isEmpty()) {
                reads.remove(0).run();
            }
            assets.update(Long.MAX_VALUE);
        } while (!reads.isEmpty());
    }

    private List<MissingAsset> acquire(AssetOwner owner, String reference) {
        CompletableFuture<List<MissingAsset>> done = owner.acquire("text", reference);
        settle();
        return done.getNow(null);
    }

    @Test
    void anAssetIsSharedAndFreedWithItsLastOwnerBeforeItsDependencies() {
        AssetOwner first = assets.newOwner();
        AssetOwner second = assets.newOwner();
        assertThat(acquire(first, guid("mesh"))).isEmpty();
        assertThat(assets.find(TEXT, guid("mesh")).content).isEqualTo("mesh(model)(material)");
        assertThat(second.acquire("text", guid("material")).isDone()).isTrue();
        assertThat(assets.ownerCount("text", guid("material"))).isEqualTo(2);
        files.events.clear();

        first.release();
        settle();
        assertThat(files.events)
                .containsExactly("dispose mesh(model)(material)", "dispose model")
                .inOrder();
        assertThat(assets.ownerCount("text", guid("material"))).isEqualTo(1);
        assertThat(first.acquire("text", guid("mesh")).isCancelled()).isTrue();
    }

    @Test
    void retainingSharesWhatIsCachedAndReadsNothing() {
        AssetOwner old = assets.newOwner();
        AssetOwner next = assets.newOwner();
        assertThat(next.retain("text", guid("mesh"))).isFalse();
        acquire(old, guid("mesh"));
        files.events.clear();
        assertThat(next.retain("text", guid("mesh"))).isTrue();
        old.release();
        settle();
        assertThat(files.events).isEmpty();
        assertThat(assets.ownerCount("text", guid("model"))).isEqualTo(1);
    }

    @Test
    void missingAssetsSayWhyAndKindsWithNoLoaderAreNotMissing() {
        files.write("all", "all nowhere a b");
        files.write("a", "unreadable");
        files.write("b", "unusable");
        AssetOwner owner = assets.newOwner();
        assertThat(acquire(owner, guid("all")).stream()
                        .map(missing -> missing.reason() + " " + missing.message())
                        .toList()
                        .toString())
                .containsMatch("UNRESOLVED No file.*FAILED .*a.png.*bad header.*FAILED .*no memory");
        assertThat(assets.find(TEXT, guid("all")).content).isEqualTo("all");
        assertThat(acquire(owner, "/model.png").get(0).message()).contains("references must be guids");
        assertThat(acquire(owner, "https://example.invalid/a.png").get(0).message())
                .contains("opens no connection");
        assertThat(acquire(owner, "../model.png").get(0).message()).contains("outside-project");
        assertThat(owner.acquire("sound", guid("nowhere")).getNow(null)).isEmpty();
    }

    @Test
    void whatWasMissingIsTriedAgainAndOnlyThenAreItsDependentsRemade() {
        files.write("top", "top late");
        acquire(assets.newOwner(), guid("top"));
        assertThat(acquire(assets.newOwner(), guid("top"))).hasSize(1);
        assertThat(files.count("upload")).isEqualTo(1);
        files.write("late", "late");
        assertThat(acquire(assets.newOwner(), guid("top"))).isEmpty();
        assertThat(assets.find(TEXT, guid("top")).content).isEqualTo("top(late)");
    }

    @Test
    void aSpriteSharesItsTexture() {
        String sprite = AssetIds.hash("sprite:" + guid("model"));
        AssetOwner owner = assets.newOwner();
        acquire(owner, sprite);
        acquire(owner, guid("model"));
        assertThat(assets.find(TEXT, sprite)).isSameInstanceAs(assets.find(TEXT, guid("model")));
        assets.close();
        assertThat(files.events).containsExactly("read model", "upload model", "dispose model");
    }

    @Test
    void aSpentBudgetLeavesTheRestForTheNextFrame() {
        CompletableFuture<?> done = assets.newOwner().acquire("text", guid("mesh"));
        while (!reads.isEmpty()) {
            reads.remove(0).run();
        }
        assertThat(assets.update(0)).isTrue();
        assertThat(files.count("upload")).isEqualTo(1);
        assertThat(done.isDone()).isFalse();
    }

    @Test
    void aLookupFollowsReloadsNeverGivesADisposedAssetAndAllocatesNothing() {
        AssetLookup<Text> lookup = assets.lookup(TEXT);
        Object[] memo = new Object[1];
        String mesh = guid("mesh");
        AssetOwner owner = assets.newOwner();
        acquire(owner, mesh);
        assertThat(lookup.find(guid("model"), memo, 0).content).isEqualTo("model");
        assertThat(lookup.find(mesh, memo, 0).content).isEqualTo("mesh(model)(material)");

        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = thread.getCurrentThreadAllocatedBytes();
        for (int frame = 0; frame < 10_000; frame++) {
            assets.update(1000);
            lookup.find(mesh, memo, 0);
        }
        assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);

        files.write("material", "gold");
        CompletableFuture<List<MissingAsset>> reloaded = assets.reload("material.png");
        settle();
        assertThat(reloaded.getNow(null)).isEmpty();
        assertThat(lookup.find(mesh, memo, 0).content).isEqualTo("mesh(model)(gold)");
        assertThat(files.count("dispose")).isEqualTo(2);
        owner.release();
        settle();
        assertThat(lookup.find(mesh, memo, 0)).isNull();
        acquire(assets.newOwner(), mesh);
        assertThat(lookup.find(mesh, memo, 0).disposed).isFalse();
    }

    @Test
    void aFailedReloadKeepsTheOldAssetAndWhatThatWasMadeFrom() {
        acquire(assets.newOwner(), guid("mesh"));
        Text mesh = assets.find(TEXT, guid("mesh"));
        files.write("mesh", "unusable");
        files.write("model", "finer");
        CompletableFuture<List<MissingAsset>> reloaded = assets.reload("model.png");
        settle();
        assertThat(reloaded.getNow(null)).hasSize(1);
        assertThat(files.problems.get(0).code()).isEqualTo("asset-reload-failed");
        assertThat(assets.find(TEXT, guid("model")).content).isEqualTo("finer");
        assertThat(assets.find(TEXT, guid("mesh"))).isSameInstanceAs(mesh);
        assertThat(files.count("dispose")).isEqualTo(0);
    }

    @Test
    void codeHoldsAnAssetThroughAHandle() {
        // docs:begin asset-loader
        AssetKind<String> dialogue = new AssetKind<>("dialogue");
        assets.register(dialogue, new AssetLoader<String, String>() {
            @Override
            public String read(AssetRequest request) throws IOException {
                try (BufferedReader in =
                        new BufferedReader(new InputStreamReader(request.open(), StandardCharsets.UTF_8))) {
                    return in.lines().collect(Collectors.joining("\n"));
                }
            }

            @Override
            public String upload(String text, AssetDependencies dependencies) {
                return text;
            }
        });
        // docs:end asset-loader
        String guid = guid("model");
        List<String> lines = new ArrayList<>();
        // docs:begin asset-handle
        AssetHandle<String> greeting = assets.load(dialogue, guid);
        CompletableFuture<Void> shown = greeting.loaded().thenAccept(lines::add);
        // docs:end asset-handle
        AssetHandle<String> absent = assets.load(dialogue, guid("nowhere"));
        assertThat(greeting.get()).isNull();
        settle();
        assertThat(shown.isDone()).isTrue();
        assertThat(lines).containsExactly("model");
        assertThat(assertThrows(CompletionException.class, () -> absent.loaded().getNow(null)))
                .hasMessageThat()
                .contains("unresolved-asset");
        greeting.close();
        absent.close();
        settle();
        assertThat(greeting.get()).isNull();
        assertThat(assets.size()).isEqualTo(0);
    }

    @Test
    void readsRunAtOnceAndWakeABlockedLoad() throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Semaphore woken = new Semaphore(0);
        Phaser bothReading = new Phaser(2);
        try (Assets threaded = new TextAssets(root, pool, woken::release).assets) {
            threaded.register(new AssetKind<String>("slow"), new AssetLoader<String, String>() {
                @Override
                public String read(AssetRequest request) {
                    bothReading.arriveAndAwaitAdvance();
                    request.dependOn(TEXT, guid("mesh"));
                    return request.location();
                }

                @Override
                public String upload(String url, AssetDependencies dependencies) {
                    return url + dependencies.get(TEXT, guid("mesh")).content;
                }
            });
            AssetOwner owner = threaded.newOwner();
            CompletableFuture<Void> both =
                    CompletableFuture.allOf(owner.acquire("slow", "data:,a"), owner.acquire("slow", "data:,b"));
            while (!both.isDone()) {
                woken.acquire();
                threaded.update(0);
            }
            assertThat(threaded.find(new AssetKind<String>("slow"), "data:,a"))
                    .isEqualTo("data:,amesh(model)(material)");
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void noOrderOfReadsReleasesAndReloadsOverCyclesHangsOrLeaks() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            files = new TextAssets(root, reads::add, () -> {});
            assets = files.assets;
            IntStream.range(0, 6).forEach(name -> writeRandom(name, random));
            List<AssetOwner> owners = new ArrayList<>(List.of(assets.newOwner(), assets.newOwner(), assets.newOwner()));
            List<CompletableFuture<?>> futures = new ArrayList<>();
            for (int step = 0; step < 80; step++) {
                int name = random.nextInt(7);
                switch (random.nextInt(10)) {
                    case 0, 1 -> futures.add(owners.get(name % 3).acquire("text", guid("n" + name)));
                    case 2 -> owners.set(name % 3, assets.newOwner()).release();
                    case 3 -> {
                        writeRandom(name % 6, random);
                        futures.add(assets.reload("n" + name % 6 + ".png"));
                    }
                    case 4, 5, 6 -> assets.update(0);
                    default -> {
                        if (!reads.isEmpty()) {
                            reads.remove(random.nextInt(reads.size())).run();
                        }
                    }
                }
            }
            if (seed % 2 == 0) {
                settle();
                assertWithMessage("seed %s", seed)
                        .that(futures.stream().allMatch(CompletableFuture::isDone))
                        .isTrue();
            }
            assets.close();
            settle();
            assertWithMessage("seed %s", seed)
                    .that(futures.stream().allMatch(CompletableFuture::isDone))
                    .isTrue();
            assertThat(files.made.stream().filter(text -> !text.disposed)).isEmpty();
            assertThat(files.count("upload") + files.count("discard")).isEqualTo(files.count("read"));
            assertThat(assets.size()).isEqualTo(0);
        }
    }

    private void writeRandom(int name, Random random) {
        StringBuilder words = new StringBuilder(
                List.of("a", "b", "c", "d", "unreadable", "unusable").get(random.nextInt(6)));
        random.ints(random.nextInt(3), 0, 7).forEach(need -> words.append(" n").append(need));
        files.write("n" + name, words.toString());
    }
}
