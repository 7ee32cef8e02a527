package dev.diorama.tools.editor.history;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A tab's undo and redo stacks, and the dirt that follows from them. Each scene stands at a numbered state, and is clean
 * while that is the one that was saved, however it got back there.
 */
public final class History {
    private static final int DEPTH = 1000;
    private static final long AS_LOADED = 0;
    private static final long NEVER = -1;

    /** {@code earlier} holds the state that each of the change's scenes stood at before it. */
    private record Step(long state, String label, String gesture, Change change, Map<String, Long> earlier) {}

    private final Deque<Step> done = new ArrayDeque<>();
    private final Deque<Step> undone = new ArrayDeque<>();
    private final Map<String, Long> current = new HashMap<>();
    private final Map<String, Long> saved = new HashMap<>();

    /** Every scene that was ever edited, in the order that it first was. */
    private final Set<String> edited = new LinkedHashSet<>();

    private long lastState = AS_LOADED;

    /** Adds a step. Consecutive ones with the same gesture, unless that is empty, undo as one. */
    public void record(String label, String gesture, Change change) {
        Map<String, Long> earlier = new HashMap<>();
        change.scenes().forEach(scene -> earlier.put(scene, current.getOrDefault(scene, AS_LOADED)));
        Change whole = change;
        if (!gesture.isEmpty()
                && undone.isEmpty()
                && !done.isEmpty()
                && done.getFirst().gesture().equals(gesture)) {
            Step start = done.pop();
            earlier.putAll(start.earlier());
            whole = start.change().then(change);
        }
        undone.clear();
        advance(new Step(++lastState, label, gesture, whole, earlier));
        if (done.size() > DEPTH) {
            done.removeLast();
        }
    }

    private void advance(Step step) {
        done.push(step);
        step.change().scenes().forEach(scene -> current.put(scene, step.state()));
        edited.addAll(step.change().scenes());
    }

    /** Hands over the change that takes the last step back. If that throws, the step stays. */
    public boolean undo(Consumer<Change> apply) {
        if (done.isEmpty()) {
            return false;
        }
        apply.accept(done.getFirst().change().reversed());
        undone.push(done.pop());
        current.putAll(undone.getFirst().earlier());
        return true;
    }

    public boolean redo(Consumer<Change> apply) {
        if (undone.isEmpty()) {
            return false;
        }
        apply.accept(undone.getFirst().change());
        advance(undone.pop());
        return true;
    }

    public @Nullable String undoLabel() {
        return done.isEmpty() ? null : done.getFirst().label();
    }

    public @Nullable String redoLabel() {
        return undone.isEmpty() ? null : undone.getFirst().label();
    }

    public boolean isEmpty() {
        return edited.isEmpty();
    }

    public boolean wasEdited(String scene) {
        return edited.contains(scene);
    }

    public boolean isDirty(String scene) {
        return !current.getOrDefault(scene, AS_LOADED).equals(saved.getOrDefault(scene, AS_LOADED));
    }

    public List<String> dirtyScenes() {
        return edited.stream().filter(this::isDirty).toList();
    }

    public void markSaved(String scene) {
        saved.put(scene, current.getOrDefault(scene, AS_LOADED));
    }

    /** The scene is as its file has it, which no step of the history leads to. */
    public void markReread(String scene) {
        current.put(scene, ++lastState);
        markSaved(scene);
    }

    /** The scene holds edits from before this history began. */
    public void markRecovered(String scene) {
        edited.add(scene);
        saved.put(scene, NEVER);
    }
}
