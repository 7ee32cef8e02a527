package dev.diorama.processor.read;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A record's doc comment as plain text: its description, and each {@code @param} by name. */
record Docs(String description, Map<String, String> params) {
    static final Docs NONE = new Docs("", Map.of());

    private static final Pattern BLOCK_TAG = Pattern.compile("(?m)^\\s*(?=@[a-z]+\\b)");
    private static final Pattern PARAM = Pattern.compile("(?s)@param\\s+(\\S+)(.*)");
    private static final Pattern INLINE_TAG =
            Pattern.compile("\\{@(?:code|literal|link|linkplain)\\s+#?((?:[^{}]++|\\{[^{}]*+})*+)}");

    static Docs parse(@Nullable String comment) {
        if (comment == null) {
            return NONE;
        }
        String[] blocks = BLOCK_TAG.split(".\n" + comment, -1);
        Map<String, String> params = new HashMap<>();
        for (int index = 1; index < blocks.length; index++) {
            Matcher param = PARAM.matcher(blocks[index]);
            if (param.matches()) {
                params.put(param.group(1), plain(param.group(2)));
            }
        }
        return new Docs(plain(blocks[0].substring(1)), Map.copyOf(params));
    }

    String param(String name) {
        return params.getOrDefault(name, "");
    }

    private static String plain(String text) {
        return INLINE_TAG
                .matcher(text.replace("<p>", " "))
                .replaceAll("$1")
                .replaceAll("\\s+", " ")
                .strip();
    }
}
