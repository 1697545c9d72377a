package dev.cardea.bench.report;

import com.google.common.xml.XmlEscapers;
import dev.cardea.bench.workload.Contender;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;

/** Draws each peer's figure as a multiple of Cardea's, on a logarithmic axis. */
public final class Chart {
    private static final Map<Contender, String> COLOURS = new EnumMap<>(Map.of(
            Contender.JANUSGRAPH, "#009e73",
            Contender.ARCADEDB, "#e69f00",
            Contender.NEO4J, "#0072b2",
            Contender.TINKERGRAPH, "#cc79a7"));
    private static final int LEFT = 450;
    private static final int AXIS = 500;
    private static final int TOP = 84;
    private static final int LINE_HEIGHT = 24;
    /** The axis runs from a tenth to ten thousand times. What lies beyond is drawn at its end. */
    private static final int LOWEST_POWER = -1;

    private static final int HIGHEST_POWER = 4;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    public static String svg(Table table) {
        var chart = new Chart();
        chart.draw(table);
        return chart.svg.toString();
    }

    private void draw(Table table) {
        int bottom = TOP + LINE_HEIGHT * table.lines().size();
        svg.append(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13'>\n"
                        .formatted(LEFT + AXIS + 50, bottom + 30));
        svg.append("<rect width='100%' height='100%' fill='white'/>\n");
        text(16, 26, "font-weight='bold' font-size='15'", table.title() + ": each peer as a multiple of Cardea");
        int legend = LEFT;
        for (var peer : COLOURS.entrySet()) {
            dot(legend, 50, peer.getValue());
            text(legend + 10, 54, "", peer.getKey().title());
            legend += AXIS / COLOURS.size();
        }
        for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
            int x = x(Math.pow(10, power));
            rule(x, TOP - 14, x, bottom - 8, power == 0 ? "black" : "#ccc");
            String multiple = BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString()
                    + (power == HIGHEST_POWER ? "× or more" : "×");
            text(x, bottom + 10, "text-anchor='middle'", power == 0 ? "Cardea" : multiple);
        }
        int y = TOP;
        for (Line line : table.lines()) {
            draw(line, y);
            y += LINE_HEIGHT;
        }
        svg.append("</svg>\n");
    }

    private void draw(Line line, int y) {
        text(LEFT - 12, y + 4, "text-anchor='end'", line.row().title().replace("`", ""));
        rule(LEFT, y, LEFT + AXIS, y, "#eee");
        COLOURS.forEach((peer, colour) -> line.lead(peer).ifPresent(lead -> dot(x(lead), y, colour)));
    }

    private static int x(double multiple) {
        double power = Math.max(LOWEST_POWER, Math.min(HIGHEST_POWER, Math.log10(multiple)));
        return LEFT + (int) Math.round((power - LOWEST_POWER) * AXIS / (HIGHEST_POWER - LOWEST_POWER));
    }

    private void text(int x, int y, String style, String text) {
        svg.append("<text x='%d' y='%d' %s>%s</text>\n"
                .formatted(x, y, style, XmlEscapers.xmlContentEscaper().escape(text)));
    }

    private void dot(int x, int y, String colour) {
        svg.append("<circle cx='%d' cy='%d' r='5' fill='%s' opacity='0.85'/>\n".formatted(x, y, colour));
    }

    private void rule(int fromX, int fromY, int toX, int toY, String colour) {
        svg.append("<path d='M%d %dL%d %d' stroke='%s'/>\n".formatted(fromX, fromY, toX, toY, colour));
    }
}
