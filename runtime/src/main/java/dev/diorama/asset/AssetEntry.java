package dev.diorama.asset;

/**
 * What a guid names.
 *
 * @param guid the id; a scene's or prefab's may be any text
 * @param path the file, relative to the project's root
 * @param type such as {@code texture} or {@code scene}; {@code sprite} for a part of the texture at {@code path}
 */
public record AssetEntry(String guid, String path, String type) {
    static final String SPRITE = "sprite";

    /** Whether this names a part of its file, which has a guid of its own. */
    public boolean isPart() {
        return type.equals(SPRITE);
    }
}
