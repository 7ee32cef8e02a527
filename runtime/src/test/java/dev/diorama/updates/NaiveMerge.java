package dev.diorama.updates;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The manual's rules for one scene, on maps of text. */
final class NaiveMerge {
    /** The file that play set out from, and the scene as it was last seen. */
    Map<String, Piece> was;

    Map<String, Piece> played;

    /** What play has moved to another scene. */
    final Set<String> taken = new HashSet<>();

    private final Set<String> gone = new HashSet<>();

    NaiveMerge(Map<String, Piece> file) {
        was = file;
        played = file;
    }

    Map<String, Piece> takeUp(Map<String, Piece> now, List<String> order) {
        was.keySet().stream().filter(guid -> !played.containsKey(guid)).forEach(gone::add);
        gone.removeAll(played.keySet());
        Map<String, Piece> merged = new HashMap<>();
        Map<String, String> moves = new LinkedHashMap<>();
        for (String guid : order) {
            Piece mine = played.get(guid);
            if (!was.containsKey(guid)) {
                merged.put(guid, mine.under(mine.parent()));
            } else if (now.containsKey(guid)) {
                boolean follows = mine.parent().equals(was.get(guid).parent())
                        && !mine.parent().equals(now.get(guid).parent());
                merged.put(guid, new Piece(follows ? "" : mine.parent(), valuesOf(mine, was.get(guid), now.get(guid))));
                if (follows) {
                    moves.put(guid, now.get(guid).parent());
                }
            }
        }
        now.keySet().stream()
                .filter(guid -> !played.containsKey(guid) && appears(guid, now))
                .forEach(guid ->
                        merged.put(guid, now.get(guid).under(now.get(guid).parent())));
        merged.replaceAll((guid, piece) -> merged.containsKey(piece.parent()) ? piece : piece.under(""));
        moves.forEach((guid, parent) -> merged.put(
                guid,
                merged.get(guid)
                        .under(Stream.of(parent, played.get(guid).parent(), "")
                                .filter(each -> each.isEmpty()
                                        || (merged.containsKey(each) && !Piece.isAbove(merged, guid, each)))
                                .findFirst()
                                .orElseThrow())));

        merged.forEach((guid, piece) -> piece.values().computeIfPresent(Piece.TARGET, (key, quoted) -> {
            String target = quoted.replace("\"", "");
            boolean isFromFile = was.containsKey(guid) || !played.containsKey(guid);
            return isFromFile && now.containsKey(target) && !merged.containsKey(target) && !isAway(target, now, merged)
                    ? Piece.NONE
                    : quoted;
        }));
        gone.removeAll(now.keySet());
        was = now;
        played = merged;
        return merged;
    }

    private boolean isAway(String guid, Map<String, Piece> now, Map<String, Piece> merged) {
        return now.containsKey(guid)
                && !merged.containsKey(guid)
                && (taken.contains(guid) || isAway(now.get(guid).parent(), now, merged));
    }

    private boolean appears(String guid, Map<String, Piece> now) {
        return guid.isEmpty()
                || played.containsKey(guid)
                || (!was.containsKey(guid)
                        && !gone.contains(guid)
                        && appears(now.get(guid).parent(), now));
    }

    private SortedMap<String, String> valuesOf(Piece mine, Piece before, Piece now) {
        SortedMap<String, String> values = new TreeMap<>();
        Stream.of(mine, before, now)
                .flatMap(piece -> piece.values().keySet().stream())
                .filter(key -> !key.contains("."))
                .distinct()
                .forEach(trait -> {
                    Map<String, String> old = before.trait(trait);
                    if (old.isEmpty()
                            || mine.trait(trait).isEmpty()
                            || now.trait(trait).isEmpty()) {
                        boolean isLeftAlone =
                                old.keySet().equals(mine.trait(trait).keySet())
                                        && old.keySet().stream().allMatch(key -> isLeftAlone(key, mine, before));
                        values.putAll((isLeftAlone ? now : mine).trait(trait));
                    } else {
                        old.keySet().forEach(key -> {
                            boolean follows = isLeftAlone(key, mine, before)
                                    && !now.values().get(key).equals(old.get(key));
                            values.put(key, (follows ? now : mine).values().get(key));
                        });
                    }
                });
        return values;
    }

    private boolean isLeftAlone(String key, Piece mine, Piece before) {
        String old = before.values().get(key);
        String target = old.replace("\"", "");
        boolean hasDied = key.equals(Piece.TARGET)
                && was.containsKey(target)
                && !played.containsKey(target)
                && !taken.contains(target);
        return mine.values().get(key).equals(old)
                || (hasDied && mine.values().get(key).equals(Piece.NONE));
    }
}
