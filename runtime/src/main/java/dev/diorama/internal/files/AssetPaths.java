package dev.diorama.internal.files;

import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.nio.file.InvalidPathException;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Project-relative paths, which use {@code /}, and what a file's name says about it. */
public final class AssetPaths {
    /** The code of the refusal of a path that leaves the project. */
    public static final String OUTSIDE_PROJECT = "outside-project";

    /** What follows a file's full name in the name of its sidecar. */
    public static final String SIDECAR = ".meta.json";

    private static final List<String> SELF_NAMED_TYPES = List.of(
            "scene",
            "mesh",
            "prefab",
            "shader",
            "particle",
            "animset",
            "spriteanim",
            "rig2d",
            "atlas",
            "level",
            "wave",
            "timeline");
    private static final Map<String, List<String>> EXTENSIONS = Map.of(
            "texture", List.of("png", "jpg", "jpeg", "webp", "gif", "bmp", "tga", "ktx", "ktx2"),
            "model", List.of("glb", "gltf", "fbx", "obj", "g3db", "g3dj"),
            "environment", List.of("hdr", "exr"),
            "audio", List.of("wav", "ogg", "mp3", "flac", "m4a"),
            "font", List.of("ttf", "otf", "woff", "woff2", "fnt"),
            "atlas", List.of("atlas"));

    private AssetPaths() {}

    /**
     * The path with {@code /} for separators and no {@code .} or {@code ..} in it.
     *
     * @throws ProblemException if it is absolute or leaves the project
     */
    public static String confine(String path) {
        String slashed = path.replace('\\', '/');
        if (slashed.startsWith("/") || (slashed.length() > 1 && slashed.charAt(1) == ':')) {
            throw outside(path, "is absolute");
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name : slashed.split("/", -1)) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    throw outside(path, "leads out of the project");
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return String.join("/", names);
    }

    /** Whether the name is a scene's: {@code *.scene.json}, or a plain {@code *.json} under a folder called scenes. */
    public static boolean isScene(String path) {
        return "scene".equals(jsonType(path));
    }

    public static boolean isUnderScenes(String path) {
        return ("/" + path.toLowerCase(Locale.ROOT)).contains("/scenes/");
    }

    /** Whether the name is a prefab's. */
    public static boolean isPrefab(String path) {
        return "prefab".equals(jsonType(path));
    }

    /** Whether the name is a sidecar's. */
    public static boolean isSidecar(String path) {
        return path.endsWith(SIDECAR);
    }

    /** Why the system cannot name a file, and what to do about it. */
    public static String unspellable(InvalidPathException refusal) {
        return "This system cannot spell the path (" + refusal.getReason()
                + "). If it has letters beyond ASCII, run Java in a UTF-8 locale, as with LC_ALL=C.UTF-8.";
    }

    public static boolean holdsOwnId(String path) {
        return jsonType(path) != null;
    }

    public static String typeOf(String path) {
        String json = jsonType(path);
        if (json != null) {
            return json;
        }
        String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        for (Map.Entry<String, List<String>> type : EXTENSIONS.entrySet()) {
            if (type.getValue().contains(extension)) {
                return type.getKey();
            }
        }
        return "file";
    }

    private static @Nullable String jsonType(String path) {
        String lower = path.toLowerCase(Locale.ROOT);
        if (!lower.endsWith(".json")) {
            return null;
        }
        String stem = lower.substring(lower.lastIndexOf('/') + 1, lower.length() - ".json".length());
        String suffix = stem.contains(".") ? stem.substring(stem.lastIndexOf('.') + 1) : "";
        if (SELF_NAMED_TYPES.contains(suffix)) {
            return suffix;
        }
        return switch (suffix) {
            case "mat" -> "material";
            case "anim" -> "animation";
            case "meta", "schema", "manifest" -> null;
            default -> isUnderScenes(path) ? "scene" : null;
        };
    }

    /** One spelling on every system: macOS may list an accented letter as two characters. */
    public static String portable(String path) {
        return Normalizer.normalize(path.replace('\\', '/'), Normalizer.Form.NFC);
    }

    public static ProblemException outside(String path, String why) {
        return new ProblemException(
                OUTSIDE_PROJECT,
                Place.of(path),
                "The path \"" + path + "\" " + why + ". Name a file inside the project, relative to its root.");
    }
}
