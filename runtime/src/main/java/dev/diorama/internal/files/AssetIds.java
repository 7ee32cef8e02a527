package dev.diorama.internal.files;

import java.util.regex.Pattern;

/** The forms that a reference to an asset takes, and the ids that are derived instead of stored. */
public final class AssetIds {
    private static final Pattern GUID = Pattern.compile("[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}");
    private static final Pattern INTERNAL_PATH = Pattern.compile(
            "/.*\\.((mesh|mat|prefab|scene|particle|shader|anim)\\.json|glb|gltf|fbx|png|jpg|jpeg|webp|hdr|exr)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private AssetIds() {}

    /** Whether the text is 8-4-4-4-12 hex digits, in either case. */
    public static boolean isGuid(String reference) {
        return reference.length() == 36 && GUID.matcher(reference).matches();
    }

    /** Whether the text is an {@code http:}, {@code https:}, {@code data:} or {@code blob:} URL. */
    public static boolean isUrl(String reference) {
        return reference.startsWith("http:")
                || reference.startsWith("https:")
                || reference.startsWith("data:")
                || reference.startsWith("blob:");
    }

    /** Whether the text is a path such as {@code /models/tree.glb}, which is refused as a reference. */
    public static boolean isInternalPath(String reference) {
        return reference.startsWith("/") && INTERNAL_PATH.matcher(reference).matches();
    }

    /** Why an {@linkplain #isInternalPath internal path} is refused, with the fix. */
    public static String internalPathRefusal(String reference) {
        return "\"" + reference + "\" is a path, and references must be guids. Use the asset's \"id\", or the one in"
                + " its .meta.json sidecar; diorama import makes missing ones.";
    }

    /** The guid that a seed stands for on every machine: four FNV-1a hashes of its UTF-16 units. */
    public static String hash(String seed) {
        StringBuilder guid = new StringBuilder(36);
        for (int part = 0; part < 4; part++) {
            int hash = mix(mix(0x811c9dc5, '0' + part), ':');
            for (int at = 0; at < seed.length(); at++) {
                hash = mix(hash, seed.charAt(at));
            }
            for (int shift = 28; shift >= 0; shift -= 4) {
                int length = guid.length();
                if (length == 8 || length == 13 || length == 18 || length == 23) {
                    guid.append('-');
                }
                guid.append(Character.forDigit((hash >>> shift) & 15, 16));
            }
        }
        return guid.toString();
    }

    /** The id of a scene whose file has none. */
    public static String forScene(String projectRelativePath) {
        return hash("scene:" + AssetPaths.portable(projectRelativePath));
    }

    private static int mix(int hash, int unit) {
        return (hash ^ unit) * 0x01000193;
    }
}
