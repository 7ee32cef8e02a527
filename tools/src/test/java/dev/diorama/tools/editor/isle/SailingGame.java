package dev.diorama.tools.editor.isle;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.TransformRef;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.server.DevServer;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A game on its own thread with the dev server inside it. Its trader sails east. */
public final class SailingGame implements AutoCloseable {
    public final URI uri;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final SceneManager scenes;
    private final DevServer server;

    public SailingGame(IsleFolder folder) {
        scenes = folder.game();
        server = call(game -> {
            game.onEnter(IsleFolder.HARBOUR, scene -> game.world().spawn(EntityAttributes.named("Player")));
            game.systems().add((world, seconds) -> {
                TransformRef pose = TransformRef.find(world, world.findByGuid("trader"));
                if (pose != null) {
                    pose.x(pose.x() + seconds);
                }
            });
            game.loadNow(IsleFolder.HARBOUR);
            return DevServer.start(game, 0);
        });
        uri = server.uri();
        var unused = thread.scheduleWithFixedDelay(() -> scenes.update(0.016f), 0, 16, TimeUnit.MILLISECONDS);
    }

    public <T> T call(Function<SceneManager, T> work) {
        return CompletableFuture.supplyAsync(() -> work.apply(scenes), thread).join();
    }

    @Override
    public void close() {
        call(game -> {
            server.close();
            thread.shutdown();
            game.close();
            return null;
        });
    }
}
