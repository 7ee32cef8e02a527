package dev.diorama.asset;

import dev.diorama.internal.files.AssetIds;
import dev.diorama.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;

/** A cache of text files, each holding its content and then the names of its dependencies. */
final class TextAssets implements AssetLoader<List<String>, TextAssets.Text> {
    static final AssetKind<Text> TEXT = new AssetKind<>("text");

    final List<String> events = Collections.synchronizedList(new ArrayList<>());
    final List<Problem> problems = new ArrayList<>();
    final List<Text> made = new ArrayList<>();
    final Assets assets;

    private final Path root;

    static final class Text {
        final List<Text> parts = new ArrayList<>();
        String content;
        boolean disposed;
    }

    TextAssets(Path root, Executor workers, Runnable wake) {
        this.root = root;
        assets = new Assets(new AssetManifest(AssetSource.folder(root)), workers, wake, problems::add);
        assets.register(TEXT, this);
    }

    static String guid(String name) {
        return AssetIds.hash(name);
    }

    void write(String name, String words) {
        try {
            Files.writeString(root.resolve(name + ".png"), words);
            Files.writeString(root.resolve(name + ".png.meta.json"), "{\"id\":\"" + guid(name) + "\"}");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long count(String event) {
        return events.stream().filter(each -> each.startsWith(event)).count();
    }

    @Override
    public List<String> read(AssetRequest request) throws IOException {
        try (InputStream in = request.open()) {
            List<String> words = List.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split(" ", -1));
            if (words.get(0).equals("unreadable")) {
                throw new IOException("bad header");
            }
            words.stream().skip(1).forEach(name -> request.dependOn(TEXT, guid(name)));
            events.add("read " + words.get(0));
            return words;
        }
    }

    @Override
    public Text upload(List<String> words, AssetDependencies dependencies) {
        events.add("upload " + words.get(0));
        if (words.get(0).equals("unusable")) {
            throw new IllegalStateException("no memory");
        }
        Text text = new Text();
        text.content = words.get(0);
        for (String name : words.subList(1, words.size())) {
            Text part = dependencies.get(TEXT, guid(name));
            if (part != null) {
                text.parts.add(part);
                text.content += "(" + part.content + ")";
            }
        }
        made.add(text);
        return text;
    }

    @Override
    public void dispose(Text text) {
        if (text.disposed || text.parts.stream().anyMatch(part -> part.disposed)) {
            throw new AssertionError(text.content + " was disposed of twice, or after a dependency");
        }
        text.disposed = true;
        events.add("dispose " + text.content);
    }

    @Override
    public void discard(List<String> words) {
        events.add("discard " + words.get(0));
    }
}
