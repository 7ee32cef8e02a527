package dev.diorama.jmh.compare;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The ratios as an SVG bar chart. Its scale is logarithmic, so a loss is as long as a win of the same factor. */
final class Chart {
    private static final int WIDTH = 860;
    private static final int LEFT = 150;
    private static final int PLOT = 460;
    private static final int TOP = 56;
    private static final int LINE = 24;

    private final StringBuilder svg = new StringBuilder();
    private final int lowestPower;
    private final int highestPower;

    private Chart(int lowestPower, int highestPower) {
        this.lowestPower = lowestPower;
        this.highestPower = highestPower;
    }

    static String of(List<Comparison> rows) {
        var powers = rows.stream()
                .flatMap(row -> Stream.of(ratio(row), Rows.floor(row.row()), 0.5, 2.0))
                .filter(ratio -> ratio > 0)
                .mapToDouble(Math::log10)
                .summaryStatistics();
        return new Chart((int) Math.floor(powers.getMin()), (int) Math.ceil(powers.getMax())).draw(rows);
    }

    private static double ratio(Comparison row) {
        return Objects.requireNonNull(row.ratio());
    }

    private String draw(List<Comparison> rows) {
        int bottom = TOP + rows.size() * LINE;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13'>",
                WIDTH, bottom + 30);
        add("<rect width='%d' height='%d' fill='#fff'/>", WIDTH, bottom + 30);
        label(LEFT, 20, "start", "The reference's time over Diorama's");
        label(LEFT, 40, "start", "Blue: Diorama is faster. Orange: the reference is. A black mark is the row's floor.");
        for (int power = lowestPower; power <= highestPower; power++) {
            double tick = Math.pow(10, power);
            line(x(tick), TOP, bottom, power == 0 ? "#666" : "#ddd", 1);
            label(x(tick), bottom + 18, "middle", Text.number(tick));
        }
        for (int at = 0; at < rows.size(); at++) {
            bar(rows.get(at), TOP + at * LINE);
        }
        return svg + "</svg>\n";
    }

    private void bar(Comparison row, int y) {
        double ratio = ratio(row);
        label(LEFT - 10, y + 16, "end", row.row());
        add(
                "<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>",
                Math.min(x(1), x(ratio)), y + 5, Math.abs(x(ratio) - x(1)), ratio >= 1 ? "#2b7bba" : "#e08214");
        if (Rows.floor(row.row()) > 0) {
            line(x(Rows.floor(row.row())), y + 2, y + LINE - 2, "#000", 2);
        }
        label(LEFT + PLOT + 14, y + 16, "start", Text.number(ratio) + " against " + row.referenceName());
    }

    private int x(double ratio) {
        return LEFT + (int) Math.round(PLOT * (Math.log10(ratio) - lowestPower) / (highestPower - lowestPower));
    }

    private void line(int x, int from, int to, String colour, int width) {
        add("<path d='M%d %dV%d' stroke='%s' stroke-width='%d'/>", x, from, to, colour, width);
    }

    private void label(int x, int y, String anchor, String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
        add("<text x='%d' y='%d' text-anchor='%s' fill='#222'>%s</text>", x, y, anchor, escaped);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
    private void add(String element, Object... values) {
        svg.append(String.format(Locale.ROOT, element, values)).append('\n');
    }
}
