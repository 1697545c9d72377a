package dev.cardea.berkeley;

import static dev.cardea.berkeley.Stores.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.StorageException;
import dev.cardea.store.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong around the journal's files, rather than in them. */
class JournalFailureTest {
    @TempDir
    Path folder;

    @Test
    void aFolderWhoseJournalCouldNotBeReadOpensOnceItCan() throws IOException {
        Stores.open(folder).close();
        Path unreadable = Files.createDirectory(folder.resolve(Journal.nameOf(1)));

        assertThatThrownBy(() -> Stores.open(folder)).isInstanceOf(StorageException.class);

        Files.delete(unreadable);
        assertThatCode(() -> Stores.open(folder).close()).doesNotThrowAnyException();
    }

    /** Left alone, it would be replayed over later writes if the marker lost its last change or were emptied. */
    @Test
    void openingDeletesAFileThatWasDisownedBeforeACrash() throws IOException {
        Path file = folder.resolve(Journal.nameOf(1));
        try (DataFolder claimed = DataFolder.claim(folder);
                Journal journal = withOneBatch(claimed)) {
            byte[] contents = Files.readAllBytes(file);
            journal.deleteThrough(journal.endFile());
            Files.write(file, contents);
        }

        try (DataFolder claimed = DataFolder.claim(folder);
                Journal journal = new Journal(claimed)) {
            List<List<Write>> replayed = new ArrayList<>();
            journal.replay(replayed::add);
            assertThat(replayed).isEmpty();
        }
        assertThat(file).doesNotExist();
    }

    /** A batch goes straight into the tree when the journal is empty, and a replay would then undo it. */
    @Test
    void filesThatTheMarkerCouldNotDisownStayInTheJournal() throws IOException {
        Journal journal;
        try (DataFolder claimed = DataFolder.claim(folder)) {
            journal = withOneBatch(claimed);
        }
        long last = journal.endFile();

        assertThatThrownBy(() -> journal.deleteThrough(last)).isInstanceOf(IOException.class);

        assertThat(journal.extent().isEmpty()).isFalse();
    }

    private static Journal withOneBatch(DataFolder claimed) throws IOException {
        Files.createFile(claimed.path().resolve("00000000.jdb"));
        claimed.recordSync(new LogPosition(0, 0));
        Journal journal = new Journal(claimed);
        journal.replay(batch -> {});
        journal.beginFile();
        assertThat(journal.tryAppend(version(1, 2))).isTrue();
        return journal;
    }
}
