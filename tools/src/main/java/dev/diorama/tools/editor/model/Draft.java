package dev.diorama.tools.editor.model;

/**
 * A scene as it would be saved.
 *
 * @param diskHash the hash of the file that the edits started from
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record Draft(String path, String diskHash, byte[] content) {}
