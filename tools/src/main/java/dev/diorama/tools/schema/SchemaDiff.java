package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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
    private final Schema olderSchema;
    private final StepTrial trial;

    /**
     * A trait or a field, as the older schema names it.
     *
     * @param entityWith gives the traits of an entity that has a value there
     */
    private record Subject(String name, Function<JsonNode, ObjectNode> entityWith) {
        Subject inner(String suffix, UnaryOperator<JsonNode> holder) {
            return new Subject(name + suffix, entityWith.compose(holder));
        }
    }

    /**
     * One difference.
     *
     * @param subject the trait or field, as the older schema names it
     * @param orphansData whether files saved with the older schema hold values that the newer one would not read
     * @param message what changed and, for a change that orphans data, how to keep it
     */
    public record Change(String subject, boolean orphansData, String message) {}

    private SchemaDiff(Schema older, StepTrial trial) {
        this.olderSchema = older;
        this.trial = trial;
    }

    /** The changes from one schema to the next, in a game that has no migration steps. */
    public static List<Change> between(Schema older, Schema newer) {
        return between(older, newer, new StepTrial(List.of(), newer));
    }

    /** The same, where a change that a step handles orphans nothing. */
    public static List<Change> between(Schema older, Schema newer, StepTrial trial) {
        SchemaDiff diff = new SchemaDiff(older, trial);
        diff.members(
                name -> new Subject(name, fields -> JsonTrees.object().set(name, fields)),
                older.traits(),
                newer.traits(),
                newer::trait);
        return List.copyOf(diff.changes);
    }

    private void members(
            Function<String, Subject> named,
            Collection<FieldSchema> older,
            Collection<FieldSchema> newer,
            Function<String, @Nullable FieldSchema> find) {
        List<FieldSchema> added = new ArrayList<>(newer);
        older.forEach(old -> added.remove(find.apply(old.name)));
        for (FieldSchema old : older) {
            Subject subject = named.apply(old.name);
            FieldSchema now = find.apply(old.name);
            if (now == null) {
                orphan(
                        subject,
                        Samples.of(old),
                        "It is gone",
                        renameAdvice(old.name, names(added, each -> isAlike(old, each))));
            } else if (now.isRuntimeOnly()) {
                orphan(subject, Samples.of(old), "It is now runtime-only, so saved values are no longer read", "");
            } else {
                if (!now.name.equals(old.name)) {
                    note(subject, "It is now called " + now.name + ", and the former name is still read.");
                }
                for (String former : old.formerNames) {
                    if (!now.equals(find.apply(former))) {
                        orphan(
                                new Subject(subject.name, named.apply(former).entityWith),
                                Samples.of(old),
                                "Its former name is no longer read",
                                "Restore @FormerName(\"" + former + "\").");
                    }
                }
                value(subject, old, now);
            }
        }
        added.forEach(member -> note(named.apply(member.name), "It is new."));
    }

    private void value(Subject subject, FieldSchema old, FieldSchema now) {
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
                orphan(
                        subject,
                        Samples.unfitFor(old, now),
                        change + ", which cannot hold every saved value",
                        "Convert them in a TraitStep.");
            }
            return;
        }
        items(subject, old, now);
        members(
                name -> subject.inner("." + name, value -> withField(old, name, value)),
                old.savedFields(),
                now.savedFields(),
                now::field);
        members(
                name -> subject.inner("." + name, fields -> Samples.ofCase(name, fields)),
                old.cases,
                now.cases,
                now::caseNamed);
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

    private static JsonNode withField(FieldSchema record, String spelling, JsonNode value) {
        ObjectNode fields = (ObjectNode) StepTrial.around(Samples.of(record));
        fields.remove(Objects.requireNonNull(record.field(spelling)).name);
        return fields.set(spelling, value);
    }

    private void items(Subject subject, FieldSchema old, FieldSchema now) {
        FieldSchema items = old.items;
        if (old.keys != null && now.keys != null && items != null) {
            value(
                    subject.inner(
                            " (keys)",
                            key -> JsonTrees.object().set(key.asText(), StepTrial.inQuestion(Samples.of(items)))),
                    old.keys,
                    now.keys);
        }
        if (items != null && now.items != null) {
            value(
                    subject.inner(old.kind.equals("optional") ? "" : "[]", item -> Samples.holding(old, item)),
                    items,
                    now.items);
        }
    }

    private void options(Subject subject, FieldSchema old, FieldSchema now) {
        List<String> spellings = new ArrayList<>(old.options);
        old.entry.path("formerOptions").fieldNames().forEachRemaining(spellings::add);
        List<String> added = new ArrayList<>(now.options);
        spellings.forEach(option -> added.remove(now.option(option)));
        for (String option : spellings) {
            if (now.option(option).isEmpty()) {
                orphan(
                        subject,
                        TextNode.valueOf(option),
                        "The constant " + option + " is gone",
                        renameAdvice(option, added));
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

    /** {@code unread} is a value that the change leaves unread, unless a step sees to it. */
    private void orphan(Subject subject, JsonNode unread, String change, String advice) {
        Set<String> failures = new LinkedHashSet<>();
        if (trial.handles(subject.entityWith.apply(StepTrial.inQuestion(unread)), olderSchema, failures)) {
            note(subject, change + ", and a migration step handles that.");
        } else {
            String failure = failures.isEmpty()
                    ? ""
                    : " With a made-up value: " + failures.iterator().next();
            changes.add(new Change(subject.name, true, (change + ". " + advice).strip() + failure));
        }
    }

    private void note(Subject subject, String message) {
        changes.add(new Change(subject.name, false, message));
    }
}
