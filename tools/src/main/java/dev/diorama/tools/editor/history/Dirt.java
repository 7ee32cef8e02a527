package dev.diorama.tools.editor.history;

/** The state that a scene stands at. It is clean while that is the one that was saved, however it got back there. */
public final class Dirt {
    /** Only its identity counts. */
    Object state = new Object();

    private Object saved = state;

    public Object state() {
        return state;
    }

    public boolean isDirty() {
        return state != saved;
    }

    /** Goes to a state that no step of any history leads to. */
    public void advance() {
        state = new Object();
    }

    public void markSaved() {
        saved = state;
    }

    /** That of a copy which has just been saved. */
    public Dirt savedCopy() {
        Dirt copy = new Dirt();
        copy.state = state;
        copy.markSaved();
        return copy;
    }
}
