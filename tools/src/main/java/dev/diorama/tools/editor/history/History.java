package dev.diorama.tools.editor.history;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A tab's undo and redo stacks. */
public final class History {
    private static final int DEPTH = 1000;

    /** {@code earlier} holds the state that each of the change's scenes stood at before it. */
    private record Step(Object state, String label, String gesture, Change change, Map<String, Object> earlier) {
        Object before(String scene) {
            return Objects.requireNonNull(earlier.get(scene));
        }

        Step with(Change other) {
            return new Step(state, label, gesture, other, earlier);
        }
    }

    private final Deque<Step> done = new ArrayDeque<>();
    private final Deque<Step> undone = new ArrayDeque<>();
    private final Function<String, Dirt> dirtOf;

    /** {@code dirtOf} takes a scene's key. */
    public History(Function<String, Dirt> dirtOf) {
        this.dirtOf = dirtOf;
    }

    /** Adds a step. Consecutive ones with the same gesture, unless that is empty, undo as one. */
    public void record(String label, String gesture, Change change) {
        Map<String, Object> earlier = new HashMap<>();
        change.scenes().forEach(scene -> earlier.put(scene, dirtOf.apply(scene).state));
        Change whole = change;
        if (isIn(gesture)) {
            Step start = done.pop();
            earlier.putAll(start.earlier());
            whole = start.change().then(change);
        }
        undone.clear();
        Step step = new Step(new Object(), label, gesture, whole, earlier);
        done.push(step);
        whole.scenes().forEach(scene -> dirtOf.apply(scene).state = step.state());
        if (done.size() > DEPTH) {
            done.removeLast();
        }
    }

    /** Whether the last step is that of a gesture. */
    public boolean isIn(String gesture) {
        return !gesture.isEmpty()
                && undone.isEmpty()
                && !done.isEmpty()
                && done.getFirst().gesture().equals(gesture);
    }

    /** The change that takes the last step back, or null. */
    public @Nullable Change toUndo() {
        return done.isEmpty() ? null : done.getFirst().change().reversed();
    }

    public @Nullable Change toRedo() {
        return undone.isEmpty() ? null : undone.getFirst().change();
    }

    /** {@code ran} is what was left to do of {@link #toUndo}, and all that a redo will take back. */
    public void markUndone(Change ran) {
        Step step = done.pop().with(ran.reversed());
        undone.push(step);
        ran.scenes().forEach(scene -> move(scene, step.state(), step.before(scene)));
    }

    public void markRedone(Change ran) {
        Step step = undone.pop().with(ran);
        done.push(step);
        ran.scenes().forEach(scene -> move(scene, step.before(scene), step.state()));
    }

    /** A scene that another tab or a reload has changed meanwhile comes to a state of its own. */
    private void move(String scene, Object from, Object to) {
        Dirt dirt = dirtOf.apply(scene);
        dirt.state = dirt.state == from ? to : new Object();
    }

    /** Forgets the last step without taking it back. */
    public void skipUndo() {
        done.pop();
    }

    public void clear() {
        done.clear();
        undone.clear();
    }

    public void forgetRedo() {
        undone.clear();
    }

    public @Nullable String undoLabel() {
        return done.isEmpty() ? null : done.getFirst().label();
    }

    public @Nullable String redoLabel() {
        return undone.isEmpty() ? null : undone.getFirst().label();
    }

    public boolean isEmpty() {
        return done.isEmpty() && undone.isEmpty();
    }
}
