package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.CoreTraits;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.steps.Inheritance;
import dev.diorama.internal.steps.Step;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.TreeOutput;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.Columns;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitStep;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Prefabs as they were before each step. They are compiled with the built-in traits alone, so that the game's stay the
 * trees that the files had, with nested overrides laid over them.
 */
final class FormerPrefabs implements Inheritance {
    private final ProjectContext project;
    private final IdentityHashMap<Step, PrefabLibrary> libraries = new IdentityHashMap<>();

    FormerPrefabs(ProjectContext project) {
        this.project = project;
    }

    @Override
    public @Nullable Member before(Step step, String prefab, String key) {
        PrefabLibrary library = libraryBefore(step);
        CompiledPrefab compiled;
        try {
            compiled = library.find(prefab, Place.NOWHERE, new LoadFindings());
        } catch (ProblemException broken) {
            // The load that follows reports it.
            return null;
        }
        Integer index = compiled == null
                ? null
                : key.isEmpty() ? Integer.valueOf(0) : compiled.indexes().get(key);
        if (compiled == null || index == null) {
            return null;
        }
        ObjectNode traits = compiled.traitsOf(index, new TraitWriter(library.project.traits()));
        boolean neverHadIt = step.given() instanceof TraitStep
                && traits.properties().stream().noneMatch(trait -> step.covers(trait.getKey()));
        return neverHadIt || library.isWhollyBefore(prefab, step)
                ? new Member(compiled.members().get(index).place().key(), traits)
                : null;
    }

    private PrefabLibrary libraryBefore(Step step) {
        return libraries.computeIfAbsent(
                step,
                unused -> new PrefabLibrary(
                        new ProjectContext(
                                TraitRegistry.of(CoreTraits.ALL),
                                project.manifest(),
                                project.migrations().before(step),
                                new GuidPathHistory(),
                                project.unsaved()),
                        new LoadFindings(),
                        this));
    }

    @Override
    public JsonNode defaultsOf(String trait) {
        int index = project.traits().indexOf(trait);
        if (index < 0) {
            return MissingNode.getInstance();
        }
        Columns<?> blank = project.traits().types().get(index).newColumns(1, EntityBatch.NO_ENTITIES);
        blank.reset(0);
        return TreeOutput.capture(out -> {
            out.beginObject();
            blank.write(0, out);
            out.endObject();
        });
    }
}
