package dev.diorama.tools.cli;

import java.io.PrintWriter;
import java.util.regex.Pattern;

/** Keeps text from files on one line, and out of a terminal's controls. */
final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private Terminal() {}

    static String plain(String text) {
        return CONTROL.matcher(text)
                .replaceAll(
                        control -> "\\\\u%04x".formatted((int) control.group().charAt(0)));
    }

    static void print(PrintWriter out, Iterable<?> lines) {
        lines.forEach(line -> out.println(plain(line.toString())));
    }
}
