package dev.diorama.jmh.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Results as Markdown tables, padded so that they read well in a terminal too. */
final class Text {
    private Text() {}

    /** Three significant digits, which is more than any figure here is good for. */
    static String number(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    static String comparisons(List<Comparison> comparisons) {
        List<List<String>> lines = new ArrayList<>();
        for (Comparison row : comparisons) {
            Double ratio = row.ratio();
            Double reference = row.reference();
            double floor = Rows.floor(row.row());
            lines.add(
                    ratio == null || reference == null
                            ? List.of(row.row(), row.unit(), within(row.ours(), row.error()), "", "", "", "", "")
                            : List.of(
                                    row.row(),
                                    row.unit(),
                                    number(row.ours()),
                                    number(reference),
                                    String.valueOf(row.referenceName()),
                                    within(ratio, row.error()),
                                    floor == 0 ? "" : number(floor),
                                    (floor == 0 ? "no floor" : ratio >= floor ? "met" : "MISSED")
                                            + (ratio < 1 ? "; the reference wins" : "")));
        }
        return table(List.of("Row", "Unit", "Diorama", "Reference", "Which is", "Ratio", "Floor", "Result"), lines);
    }

    private static String within(double value, double error) {
        return number(value) + " +/- "
                + number(BigDecimal.valueOf(error).round(new MathContext(2)).doubleValue());
    }

    static String figures(List<Figure> figures) {
        return table(
                List.of("Figure", "Unit", "Median", "Least", "Most", "Samples"),
                figures.stream()
                        .map(figure -> List.of(
                                figure.row(),
                                figure.unit(),
                                number(figure.median()),
                                number(figure.least()),
                                number(figure.most()),
                                Integer.toString(figure.samples())))
                        .toList());
    }

    /** The peers that lost to each row's reference. */
    static String slowerPeers(List<Figure> sides) {
        List<List<String>> lines = new ArrayList<>();
        sides.stream()
                .collect(Collectors.groupingBy(Figure::row, LinkedHashMap::new, Collectors.toList()))
                .forEach((row, all) -> {
                    String slower = all.subList(1, all.size()).stream()
                            .sorted(Comparator.comparingDouble(Figure::median))
                            .skip(1)
                            .map(peer -> peer.name() + " " + number(peer.median()))
                            .collect(Collectors.joining("; "));
                    if (!slower.isEmpty()) {
                        lines.add(List.of(row, all.get(0).unit(), slower));
                    }
                });
        return table(List.of("Row", "Unit", "Slower peers"), lines);
    }

    static String growth(List<Figure> atMillion, List<Comparison> table) {
        List<List<String>> lines = new ArrayList<>();
        for (Figure large : atMillion) {
            String factor = table.stream()
                    .filter(small -> small.row().equals(large.row()))
                    .map(small -> number(large.median() / small.ours()))
                    .findFirst()
                    .orElse("");
            lines.add(List.of(large.row(), large.unit(), within(large.median(), large.spread()), factor));
        }
        return table(List.of("Row", "Unit", "At 1M", "Times the figure at 100k"), lines);
    }

    /** Empty if there are no lines. */
    private static String table(List<String> header, List<List<String>> lines) {
        if (lines.isEmpty()) {
            return "";
        }
        int[] widths = header.stream().mapToInt(String::length).toArray();
        lines.forEach(line ->
                Arrays.setAll(widths, at -> Math.max(widths[at], line.get(at).length())));
        List<String> rule = Arrays.stream(widths).mapToObj("-"::repeat).toList();
        return Stream.concat(Stream.of(header, rule), lines.stream())
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(at -> line.get(at)
                                + " ".repeat(widths[at] - line.get(at).length()))
                        .collect(Collectors.joining(" | ", "| ", " |\n")))
                .collect(Collectors.joining());
    }
}
