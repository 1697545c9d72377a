package dev.cardea.berkeley;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFilesTest {
    @TempDir
    Path folder;

    @Test
    void aFileThatCannotBeOpenedReadsNothingAndIsTriedAgainLater() throws IOException {
        try (LogFiles files = new LogFiles(folder)) {
            assertThat(read(files)).isZero();
            Files.write(file(), new byte[3]);
            files.release();
            assertThat(read(files)).isEqualTo(3);
        }
    }

    @Test
    void letsGoOfADeletedFileThoughItIsInUse() throws IOException {
        Files.write(file(), new byte[3]);
        try (LogFiles files = new LogFiles(folder)) {
            assertThat(read(files)).isEqualTo(3);
            Files.delete(file());
            assertThat(read(files)).isEqualTo(3);
            files.release();
            assertThat(read(files)).isZero();
        }
    }

    private Path file() {
        return folder.resolve(new LogPosition(7, 0).fileName());
    }

    private static int read(LogFiles files) {
        return files.read(7, 0, ByteBuffer.allocate(10));
    }
}
