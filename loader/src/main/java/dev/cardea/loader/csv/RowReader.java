package dev.cardea.loader.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.Position;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.function.Predicate;

/** Reads the rows of one file with one delimiter. */
record RowReader(InputFile file, Charset encoding, char delimiter) {
    /** Passes on the rows after some lines, for as long as {@code consumer} answers true. */
    void read(int skippedLines, Predicate<Row> consumer) {
        Row.Collector collector = new Row.Collector();
        try (BufferedReader text = new BufferedReader(new InputStreamReader(file.open(), encoding.newDecoder()))) {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            CsvReader<Row> rows = CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .trimWhitespacesAroundQuotes(true)
                    .allowUnclosedQuote(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .build(collector, text);
            rows.skipLines(skippedLines);
            for (Row row : rows) {
                if (!consumer.test(row)) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            String cause = String.valueOf(Throwables.getRootCause(e).getMessage());
            throw problem(
                    collector.line(),
                    cause.startsWith("Unclosed") ? "a quote opens here and never closes; is the file cut off?" : cause);
        } catch (UncheckedIOException e) {
            throw unreadable(collector.line(), requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw unreadable(collector.line(), e);
        }
    }

    private BadInputException unreadable(long line, IOException failure) {
        if (failure instanceof CharacterCodingException) {
            return problem(
                    undecodableLine(line),
                    "the bytes are not " + encoding
                            + "; name the file's encoding with --encoding, such as windows-1252 or UTF-16");
        }
        return problem(line, InputFile.explain(failure));
    }

    /** The decoder reads ahead of the parser, so it fails some lines early. */
    private long undecodableLine(long notBefore) {
        try (LineNumberReader text =
                new LineNumberReader(new InputStreamReader(file.unmetered().open(), encoding))) {
            int next = 0;
            while (next >= 0 && (next != '\uFFFD' || text.getLineNumber() + 1 < notBefore)) {
                next = text.read();
            }
            return text.getLineNumber() + 1L;
        } catch (IOException alsoCutOff) {
            return notBefore;
        }
    }

    private BadInputException problem(long line, String problem) {
        return new Position(new Position.Origin(file.path(), "", "", ""), line).problem(problem);
    }
}
