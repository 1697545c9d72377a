package dev.cardea.bench.report;

import dev.cardea.bench.suite.Row;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A suite's results, side by side. */
public final class Table {
    private record Column(String heading, Function<Line, Optional<String>> cell) {}

    private final String title;
    private final List<Line> lines;

    private Table(String title, List<Line> lines) {
        this.title = title;
        this.lines = lines;
    }

    /**
     * Leaves out the rows that have no result.
     *
     * @param baselines Cardea's results in all suites, by {@code suite/row}
     */
    public static Table of(
            String title, List<Row> rows, Map<Contender, Map<String, Result>> results, Map<String, Result> baselines) {
        List<Line> lines = new ArrayList<>();
        for (Row row : rows) {
            Map<Contender, Result> cells = new EnumMap<>(Contender.class);
            results.forEach((contender, own) -> cells.compute(contender, (key, absent) -> own.get(row.id())));
            if (!cells.isEmpty()) {
                lines.add(new Line(row, cells, row.baseline().map(baselines::get)));
            }
        }
        return new Table(title, lines);
    }

    /** The workloads that failed, and those on which two engines disagree. */
    public List<String> problems() {
        return lines.stream().flatMap(line -> line.problems().stream()).toList();
    }

    /** How many rows have answers from more than one engine. */
    public long comparedRows() {
        return lines.stream()
                .filter(line -> line.results().values().stream()
                                .filter(result -> !result.checksums().isEmpty())
                                .count()
                        > 1)
                .count();
    }

    public String markdown() {
        List<Column> columns = columns();
        var text = new StringBuilder("### " + title + "\n\n| Microseconds an operation |");
        columns.forEach(column -> text.append(' ').append(column.heading()).append(" |"));
        text.append("\n|---|").append("--:|".repeat(columns.size())).append('\n');
        for (Line line : lines) {
            text.append("| ").append(line.row().title()).append(" |");
            columns.forEach(column -> text.append(' ')
                    .append(column.cell().apply(line).orElse("–"))
                    .append(" |"));
            text.append('\n');
        }
        List<String> runs = lines.stream()
                .flatMap(line -> line.results().values().stream())
                .map(Result::run)
                .distinct()
                .sorted()
                .toList();
        if (runs.size() > 1) {
            text.append("\nThese figures are not from one run, but from %d between %s and %s.\n"
                    .formatted(runs.size(), runs.get(0), runs.get(runs.size() - 1)));
        }
        if (!problems().isEmpty()) {
            text.append("\n**A workload failed, or the engines' answers differ.**\n");
        }
        return text.toString();
    }

    String title() {
        return title;
    }

    List<Line> lines() {
        return lines;
    }

    /** Three significant digits, which is more than a timing has. */
    static String figure(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
        int decimals = Math.max(0, 3 - rounded.precision() + rounded.scale());
        return String.format(Locale.ROOT, "%,." + decimals + "f", rounded);
    }

    private List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        for (Contender contender : Contender.values()) {
            columns.add(new Column(
                    contender.title(),
                    line -> Optional.ofNullable(line.results().get(contender))
                            .map(result -> result.failed() ? "failed" : figure(result.value()))));
        }
        columns.add(ratio("Best peer ÷ Cardea", Line::leadOverBestPeer));
        columns.add(ratio("JanusGraph ÷ Cardea", line -> line.lead(Contender.JANUSGRAPH)));
        columns.add(ratio("Cardea ÷ its baseline", Line::multipleOfBaseline));
        columns.removeIf(column -> lines.stream().map(column.cell()).allMatch(Optional::isEmpty));
        return columns;
    }

    private static Column ratio(String heading, Function<Line, Optional<Double>> ratio) {
        return new Column(heading, line -> ratio.apply(line).map(value -> figure(value) + "×"));
    }
}
