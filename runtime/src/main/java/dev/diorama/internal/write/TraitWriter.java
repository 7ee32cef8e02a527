package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.EntityAttributes;
import dev.diorama.core.EntityAttributesTrait;
import dev.diorama.core.PrefabInstance;
import dev.diorama.internal.preserved.Patch;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.spi.Columns;
import dev.diorama.spi.TraitType;
import dev.diorama.trait.TraitRegistry;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes a subject's traits in name order, with what was kept for it put back. */
public final class TraitWriter {
    public static final String ATTRIBUTES = "EntityAttributes";
    public static final String PREFAB_INSTANCE = "PrefabInstance";

    public final int attributes;
    public final int prefabInstance;
    public final List<TraitType<?>> types;

    /** Written for an entity that has no attributes, since its guid and parent need a place. */
    public final Columns<?> blankAttributes = EntityAttributesTrait.TYPE.newColumns(1, EntityBatch.NO_ENTITIES);

    public TraitWriter(TraitRegistry registry) {
        types = registry.types();
        attributes = registry.indexOf(EntityAttributes.class);
        prefabInstance = registry.indexOf(PrefabInstance.class);
        blankAttributes.reset(0);
    }

    public String name(WritableEntity subject) {
        return subject.columns(attributes) instanceof EntityAttributesTrait.Storage columns
                ? columns.name[subject.row(attributes)]
                : "";
    }

    /** Writes the object of all traits whose names pass the test. */
    public void writeAll(WritableEntity subject, Predicate<String> wanted, Output out) {
        writeAll(subject, subject.kept(), wanted, out);
    }

    /** The same with only some of what was kept. */
    public void writeAll(WritableEntity subject, PreservedData kept, Predicate<String> wanted, Output out) {
        out.beginObject();
        Iterator<Map.Entry<String, JsonNode>> unknown = kept.traits.entrySet().iterator();
        Map.Entry<String, JsonNode> next = unknown.hasNext() ? unknown.next() : null;
        for (int trait = 0; trait <= types.size(); trait++) {
            String name = trait == types.size() ? null : types.get(trait).name();
            if (name != null && trait != attributes && subject.columns(trait) == null) {
                continue;
            }
            for (;
                    next != null && (name == null || next.getKey().compareTo(name) <= 0);
                    next = unknown.hasNext() ? unknown.next() : null) {
                if (!next.getKey().equals(name) && wanted.test(next.getKey())) {
                    out.name(next.getKey());
                    out.writeTree(next.getValue());
                }
            }
            if (name != null && wanted.test(name)) {
                out.name(name);
                write(subject, kept, trait, out);
            }
        }
        out.endObject();
    }

    public ObjectNode treeOfAll(WritableEntity subject) {
        return (ObjectNode) TreeOutput.capture(out -> writeAll(subject, name -> true, out));
    }

    /** One trait that the subject has. */
    public JsonNode tree(WritableEntity subject, int trait) {
        return TreeOutput.capture(out -> write(subject, subject.kept(), trait, out));
    }

    private void write(WritableEntity subject, PreservedData kept, int trait, Output out) {
        List<Patch> patches = kept.patches(types.get(trait).name());
        boolean tag = types.get(trait).category() == TraitType.Category.TAG;
        if (!patches.isEmpty()) {
            JsonNode tree = TreeOutput.capture(plain -> writeColumns(subject, subject, trait, plain));
            Patch.applyAll(patches, tree, outline(subject, trait));
            out.writeTree(tree);
        } else if (tag) {
            out.writeTree(BooleanNode.TRUE);
        } else {
            writeColumns(subject, subject, trait, out);
        }
    }

    /** The trait with each reference reduced to whether it is set, which is the same in every copy of the entity. */
    public JsonNode outline(WritableEntity subject, int trait) {
        WritableEntity reduced = new WritableEntity() {
            @Override
            public boolean isActive() {
                return subject.isActive();
            }

            @Override
            public Object parent() {
                return subject.parent().equals("") || subject.parent().equals(0L) ? "" : "set";
            }

            @Override
            public String guid() {
                return subject.guid().isEmpty() ? "" : "set";
            }

            @Override
            public Object spell(long stored) {
                return stored == 0 ? "" : "set";
            }
        };
        return TreeOutput.capture(out -> writeColumns(subject, reduced, trait, out));
    }

    private void writeColumns(WritableEntity rows, WritableEntity identity, int trait, Output out) {
        Columns<?> columns = rows.columns(trait);
        out.about(identity, rows);
        out.beginObject();
        if (columns == null) {
            blankAttributes.write(0, out);
        } else {
            columns.write(rows.row(trait), out);
        }
        out.endObject();
    }

    /** The entry's label: the entity's name, unless the file had another beside it. */
    public void writeLabel(WritableEntity subject, PreservedData.@Nullable Label label, Output out) {
        String name = name(subject);
        out.name("name");
        if (label != null && label.name().equals(name)) {
            out.writeTree(label.label());
        } else {
            out.writeString(name);
        }
    }
}
