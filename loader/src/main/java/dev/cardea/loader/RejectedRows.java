package dev.cardea.loader;

import com.google.common.base.Strings;
import dev.cardea.loader.csv.SafeCsvWriter;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.Position;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file of records that an import left out. It appears only if there are some and the import succeeded. */
final class RejectedRows implements Closeable {
    private final PendingFile file;
    private final SafeCsvWriter csv;
    private long count;

    RejectedRows(Path path) throws IOException {
        file = new PendingFile(path);
        csv = new SafeCsvWriter(file.text(), ',');
        csv.writeRow(List.of("file", "line", "problem", "row"));
    }

    /** The row's own cells come last, so that it can be mended and imported again. */
    void add(Position position, BadInputException problem) {
        List<@Nullable Object> row = new ArrayList<>(
                List.of(position.origin().file(), position.line(), String.valueOf(problem.getMessage())));
        position.cells().forEach(cell -> row.add(Strings.emptyToNull(cell)));
        csv.writeRow(row);
        count++;
    }

    long count() {
        return count;
    }

    void finish() throws IOException {
        csv.flush();
        file.finish();
    }

    void publish() throws IOException {
        if (count > 0) {
            file.publish();
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
