package dev.diorama.tools.editor.recovery;

/**
 * A scene as it would be saved.
 *
 * @param tab the path of the scene whose tab has it
 * @param prefab the path of the prefab that it stands around, or empty
 * @param diskHash the hash of the file that the edits started from
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record Draft(String path, String tab, boolean untitled, String prefab, String diskHash, byte[] content) {}
