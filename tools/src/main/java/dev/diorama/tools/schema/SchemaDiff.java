package dev.diorama.tools.schema;

import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What changed between two schemas, and which of those changes would leave saved data unread. */
public final class SchemaDiff {
    /** The other kinds that read every value which a kind saves. */
    private static final Map<String, Set<String>> READABLE_AS = Map.ofEntries(
            Map.entry("byte", Set.of("short", "int", "long", "float", "double", "color")),
            Map.entry("short", Set.of("int", "long", "float", "double", "color")),
            Map.entry("int", Set.of("long", "float", "double", "color")),
            Map.entry("long", Set.of("double")),
            Map.entry("float", Set.of("double")),
            Map.entry("color", Set.of("int", "long")),
            Map.entry("char", Set.of("string")),
            Map.entry("enum", Set.of("string")),
            Map.entry("uuid", Set.of("string")),
            Map.entry("asset", Set.of("string")),
            Map.entry("string", Set.of("asset")),
            Map.entry("set", Set.of("list")));

    private final List<Change> changes = new ArrayList<>();

    /**
     * One difference.
     *
     * @param subject the trait or field, as the older schema names it
     * @param orphansData whether files saved with the older schema hold values that the newer one would not read
     * @param message what changed and, for a change that orphans data, how to keep it
     */
    public record Change(String subject, boolean orphansData, String message) {}

    private SchemaDiff() {}

    /** The changes from one schema to the next. */
    public static List<Change> between(Schema older, Schema newer) {
        SchemaDiff diff = new SchemaDiff();
        diff.members("", older.traits(), newer.traits(), newer::trait);
        return List.copyOf(diff.changes);
    }

    private void members(
            String owner,
            Collection<FieldSchema> older,
            Collection<FieldSchema> newer,
            Function<String, @Nullable FieldSchema> find) {
        List<FieldSchema> added = new ArrayList<>(newer);
        older.forEach(old -> added.remove(find.apply(old.name)));
        for (FieldSchema old : older) {
            String subject = owner + old.name;
            FieldSchema now = find.apply(old.name);
            if (now == null) {
                orphan(subject, "It is gone. " + renameAdvice(old.name, names(added, each -> isAlike(old, each))));
            } else if (now.isRuntimeOnly()) {
                orphan(subject, "It is now runtime-only, so saved values are no longer read.");
            } else {
                if (!now.name.equals(old.name)) {
                    note(subject, "It is now called " + now.name + ", and the former name is still read.");
                }
                for (String former : old.formerNames) {
                    if (!now.equals(find.apply(former))) {
                        orphan(subject, "Its former name is no longer read. Restore @FormerName(\"" + former + "\").");
                    }
                }
                value(subject, old, now);
            }
        }
        added.forEach(member -> note(owner + member.name, "It is new."));
    }

    private void value(String subject, FieldSchema old, FieldSchema now) {
        if (now.kind.equals("optional") && now.items != null && !old.kind.equals(now.kind)) {
            note(subject, "It is now optional, which reads the saved values.");
            value(subject, old, now.items);
            return;
        }
        if (!old.kind.equals(now.kind)) {
            String change = "Its type changed from " + old.kind + " to " + now.kind;
            if (READABLE_AS.getOrDefault(old.kind, Set.of()).contains(now.kind)) {
                note(subject, change + ", which reads the saved values.");
                items(subject, old, now);
            } else {
                orphan(subject, change + ", which cannot hold every saved value. Convert them in a TraitStep.");
            }
            return;
        }
        items(subject, old, now);
        members(subject + ".", old.savedFields(), now.savedFields(), now::field);
        members(subject + ".", old.cases, now.cases, now::caseNamed);
        options(subject, old, now);
        if (!old.assetKind().equals(now.assetKind())) {
            note(subject, "Its kind of asset changed from " + old.assetKind() + " to " + now.assetKind() + ".");
        }
        if (!old.category().equals(now.category())) {
            note(subject, "It changed from a " + old.category() + " to a " + now.category() + ".");
        }
        if (!old.kind.equals("record")
                && !now.defaultValue().isMissingNode()
                && !old.defaultValue().equals(now.defaultValue())) {
            note(
                    subject,
                    "Its default changed from " + JsonTrees.describe(old.defaultValue()) + " to "
                            + JsonTrees.describe(now.defaultValue()) + ", which changes files that leave it out.");
        }
    }

    private void items(String subject, FieldSchema old, FieldSchema now) {
        if (old.keys != null && now.keys != null) {
            value(subject + " (keys)", old.keys, now.keys);
        }
        if (old.items != null && now.items != null) {
            value(old.kind.equals("optional") ? subject : subject + "[]", old.items, now.items);
        }
    }

    private void options(String subject, FieldSchema old, FieldSchema now) {
        List<String> spellings = new ArrayList<>(old.options);
        old.entry.path("formerOptions").fieldNames().forEachRemaining(spellings::add);
        List<String> added = new ArrayList<>(now.options);
        spellings.forEach(option -> added.remove(now.option(option)));
        for (String option : spellings) {
            if (now.option(option).isEmpty()) {
                orphan(subject, "The constant " + option + " is gone. " + renameAdvice(option, added));
            }
        }
        added.forEach(option -> note(subject, "The constant " + option + " is new."));
    }

    private static boolean isAlike(FieldSchema old, FieldSchema added) {
        return old.kind.equals(added.kind)
                && (names(old.savedFields(), field -> true).equals(names(added.savedFields(), field -> true))
                        || NearNames.nearest(old.name, List.of(added.name)) != null);
    }

    private static List<String> names(Collection<FieldSchema> members, Predicate<FieldSchema> wanted) {
        return members.stream().filter(wanted).map(member -> member.name).toList();
    }

    private static String renameAdvice(String old, List<String> candidates) {
        String likely = candidates.size() == 1 ? candidates.get(0) : NearNames.nearest(old, candidates);
        return likely == null
                ? "If it was renamed, put @FormerName(\"" + old + "\") on its successor."
                : "If it was renamed to " + likely + ", put @FormerName(\"" + old + "\") on that.";
    }

    private void orphan(String subject, String message) {
        changes.add(new Change(subject, true, message));
    }

    private void note(String subject, String message) {
        changes.add(new Change(subject, false, message));
    }
}
