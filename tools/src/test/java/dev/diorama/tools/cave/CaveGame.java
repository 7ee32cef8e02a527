package dev.diorama.tools.cave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.asset.AssetDependencies;
import dev.diorama.asset.AssetKind;
import dev.diorama.asset.AssetLoader;
import dev.diorama.asset.AssetRequest;
import dev.diorama.asset.AssetSource;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import dev.diorama.tools.server.DevServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** The game's set-up, and its two ways to run: from its jar, and from a folder with the dev server. */
public final class CaveGame {
    public static final AssetKind<String> TEXTURE = new AssetKind<>("texture");

    private CaveGame() {}

    public static SceneManagerBuilder builder(AssetSource source) {
        return SceneManager.builder(source)
                .traits(CaveTraits.ALL)
                .migrations(Cave.STEPS)
                .loader(TEXTURE, new AssetLoader<String, String>() {
                    @Override
                    public String read(AssetRequest request) throws IOException {
                        try (InputStream in = request.open()) {
                            return new String(in.readAllBytes(), UTF_8);
                        }
                    }

                    @Override
                    public String upload(String data, AssetDependencies dependencies) {
                        return data;
                    }

                    @Override
                    public void dispose(String asset) {}
                });
    }

    public static void main(String[] arguments) {
        boolean isShipped = arguments.length == 0;
        SceneManager scenes = builder(
                        isShipped ? AssetSource.classpath("game") : AssetSource.folder(Path.of(arguments[0])))
                .build();
        scenes.loadNow("level");
        if (!isShipped) {
            System.out.println(DevServer.start(scenes, 0).uri().getHost());
        }
        System.out.println(scenes.loadedScenes());
        scenes.world().query(Lantern.class).forEach(entity -> {
            Lantern lantern = scenes.world().get(entity, Lantern.class);
            System.out.println(lantern.fuel() + " " + scenes.assets().find(TEXTURE, lantern.glow()));
        });
    }
}
