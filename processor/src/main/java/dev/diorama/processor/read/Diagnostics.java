package dev.diorama.processor.read;

import java.util.LinkedHashMap;
import java.util.Map;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** The errors that reading found: the first for each element, since later ones tend to follow from it. */
public final class Diagnostics {
    private final Map<Element, String> errors = new LinkedHashMap<>();
    private int count;

    /** Notes an error. The message says what is wrong and how to fix it. */
    public void add(Element at, Misuse misuse, String message) {
        count++;
        errors.putIfAbsent(at, misuse.tag() + " " + message);
    }

    /** Notes why reading stopped. The reason follows {@code subject}, which names what was being read. */
    void add(Element at, CharSequence subject, InvalidCode invalid) {
        add(at, invalid.misuse, subject + " " + invalid.getMessage());
    }

    /** How many errors have been noted, repeats included. */
    int count() {
        return count;
    }

    /** Whether nothing was found. */
    public boolean isEmpty() {
        return errors.isEmpty();
    }

    /** Hands the errors to the compiler. */
    public void report(Messager messager) {
        errors.forEach((at, message) -> messager.printMessage(Diagnostic.Kind.ERROR, message, at));
    }
}
