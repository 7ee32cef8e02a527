package dev.diorama.tools.schema;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the known name that a typo was meant to be. */
public final class NearNames {
    private NearNames() {}

    /** {@code " Did you mean \"x\"?"}, or nothing if no name is close. */
    public static String hint(String typed, Collection<String> known) {
        String nearest = nearest(typed, known);
        return nearest == null ? "" : " Did you mean \"" + nearest + "\"?";
    }

    /** The closest name within one slip, or two in a long name. Case and width are no slip, and a swapped pair is one. */
    static @Nullable String nearest(String typed, Collection<String> known) {
        String folded = fold(typed);
        String nearest = null;
        int best = Math.min(typed.length() < 7 ? 2 : 3, typed.length());
        for (String name : known) {
            if (Math.abs(name.length() - typed.length()) < best) {
                int distance = distance(folded, fold(name));
                if (distance < best) {
                    best = distance;
                    nearest = name;
                }
            }
        }
        return nearest;
    }

    private static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
