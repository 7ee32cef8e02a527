package dev.diorama.processor.read;

import javax.lang.model.element.Element;

/** Stops reading an element that names a type which a later round may generate. */
public final class UnresolvedType extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnresolvedType(Object type, Element at) {
        super(at.getSimpleName() + " names " + type + ", which cannot be found", null, false, false);
    }
}
