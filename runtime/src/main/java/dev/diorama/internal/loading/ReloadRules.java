package dev.diorama.internal.loading;

import dev.diorama.internal.Facade;
import dev.diorama.internal.Facades;
import java.util.Map;
import java.util.function.Consumer;

/** The options of a load that only the editor and hot reload need. */
public final class ReloadRules {
    /** The primary and every subscene stay as bases do, so that only the scenes that join the chain are read. */
    public boolean keepsLoaded;

    /** A file that is being read replaces the persistent entities that it authored. */
    public boolean rereadsPersistent;

    /** Every additive scene stays, persistent or not. */
    public boolean keepsAdditive;

    /** By path: what to read in place of a scene's file, for bases and subscenes too. */
    public Map<String, byte[]> contents = Map.of();

    /** Changes the rules of options that have just been made, and that nothing else holds yet. */
    public static <O extends Facade<ReloadRules>> O set(O options, Consumer<ReloadRules> change) {
        change.accept(Facades.inside(options));
        return options;
    }

    public ReloadRules copy() {
        ReloadRules copy = new ReloadRules();
        copy.keepsLoaded = keepsLoaded;
        copy.rereadsPersistent = rereadsPersistent;
        copy.keepsAdditive = keepsAdditive;
        copy.contents = contents;
        return copy;
    }
}
