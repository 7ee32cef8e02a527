package dev.diorama.tools.editor.model;

import java.util.Set;

/**
 * What the user has agreed to for a save, by path.
 *
 * @param overwrite the files to write although they have changed on disk
 * @param reformat those to write although somebody has laid them out by hand
 */
public record Consent(Set<String> overwrite, Set<String> reformat) {
    public static final Consent NONE = new Consent(Set.of(), Set.of());
}
