package dev.diorama.testgame;

import dev.diorama.asset.AssetDependencies;
import dev.diorama.asset.AssetKind;
import dev.diorama.asset.AssetLoader;
import dev.diorama.asset.AssetRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loader whose textures are their files' text, and which logs what it does. */
public final class Textures implements AssetLoader<String, String> {
    public static final AssetKind<String> KIND = new AssetKind<>("texture");

    public final List<String> uploads = new CopyOnWriteArrayList<>();
    public final List<String> live = new CopyOnWriteArrayList<>();

    /** Writes a texture, and gives a trait that shows it. */
    public static String picture(GameFolder game, String name) {
        game.write("art/" + name + ".png", name);
        game.write("art/" + name + ".png.meta.json", "{'id':'" + GameFolder.guid(name) + "','version':2}");
        return "'Picture':{'image':'" + GameFolder.guid(name) + "'}";
    }

    @Override
    public String read(AssetRequest request) throws IOException {
        try (InputStream in = request.open()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Override
    public String upload(String data, AssetDependencies dependencies) {
        uploads.add(data);
        live.add(data);
        return data;
    }

    @Override
    public void dispose(String asset) {
        live.remove(asset);
    }
}
