package dev.diorama.tools.editor.model;

import dev.diorama.tools.editor.history.Dirt;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The editor's one copy of a scene, whichever tabs show it. Two are equal only if they are the same object. */
final class OpenScene {
    /** What histories call it. */
    final String key = UUID.randomUUID().toString();

    /** The guids that steps of any history have changed. */
    final Set<String> touched = new HashSet<>();

    String path;
    boolean untitled;
    boolean wasEdited;

    /** The path of the prefab that it only stands around, so that the prefab can be edited; or empty. */
    String prefab = "";

    /** What its file had when that was last read or written. */
    String diskHash;

    /** Whether the editor has itself written that. */
    boolean isAsWritten;

    Dirt dirt = new Dirt();

    /** What a load reads, and the state that this is of. */
    byte[] content;

    Object contentState = dirt.state();

    /** Whether the editor's world has it. If so, that may be ahead of {@link #content}. */
    boolean isInWorld;

    @Nullable
    Shelf shelf;

    OpenScene(String path, String diskHash, byte[] content) {
        this.path = path;
        this.diskHash = diskHash;
        this.content = content;
    }

    boolean isStage() {
        return !prefab.isEmpty();
    }

    boolean hasFile() {
        return !untitled && !isStage();
    }

    void hold(byte[] current) {
        content = current;
        contentState = dirt.state();
    }

    /** Starts afresh and clean from other content, which the world has yet to load. Gives what takes that back. */
    Runnable replace(String hash, byte[] fresh) {
        OpenScene old = new OpenScene(path, diskHash, content);
        old.takeState(this);
        takeState(new OpenScene(path, hash, fresh));
        return () -> takeState(old);
    }

    private void takeState(OpenScene other) {
        diskHash = other.diskHash;
        isAsWritten = other.isAsWritten;
        dirt = other.dirt;
        content = other.content;
        contentState = other.contentState;
        isInWorld = other.isInWorld;
        shelf = other.shelf;
    }

    void markWritten(byte[] written) {
        hold(written);
        diskHash = Disk.hash(written);
        isAsWritten = true;
        dirt.markSaved();
    }

    /** A scene at another path that a history can go on with. This one must be out of the world. */
    OpenScene copyAt(String otherPath) {
        OpenScene copy = new OpenScene(otherPath, Disk.ABSENT, content);
        copy.touched.addAll(touched);
        copy.wasEdited = wasEdited;
        copy.dirt = dirt.savedCopy();
        copy.shelf = shelf;
        return copy;
    }
}
