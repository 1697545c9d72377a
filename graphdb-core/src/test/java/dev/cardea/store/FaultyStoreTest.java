package dev.cardea.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.StorageException;
import dev.cardea.config.Settings;
import dev.cardea.store.FaultyStore.Fault;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultyStoreTest extends StoreContract {
    private FaultyStore disk;

    @Override
    protected Store open(Path folder) {
        disk = new FaultyStore(folder);
        return new FaultyStoreProvider().open(Settings.of(disk.settings()), 0);
    }

    @AfterEach
    void discardDisk() {
        disk.close();
    }

    @Test
    void aPowerCutKeepsWhatWasSyncedAndAPrefixOfTheRest() {
        store.write(List.of(put("a", "1"), put("b", "1")));
        store.sync();
        store.write(List.of(put("a", "2")));
        store.write(List.of(put("a", "3"), new Write(bytes("b"), null), put("c", "3")));
        disk.cutPower(1);

        assertThatThrownBy(store::sync).isInstanceOf(StorageException.class);
        assertThat(contents(disk.open())).containsExactly("a=2", "b=1");
    }

    @Test
    void anIgnoredSyncKeepsNothing() {
        disk.ignoreSyncs();
        store.write(List.of(put("a", "1")));
        store.sync();
        disk.cutPower();

        assertThat(contents(disk.open())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "WRITE_REFUSED, a=1, a=1",
        "WRITE_LOST,    a=1, a=1",
        "WRITE_APPLIED, a=2, a=1",
        "SYNC_LOST,     a=2, a=1",
        "SYNC_APPLIED,  a=2, a=2"
    })
    void aFaultStrikesOnce(Fault fault, String visible, String durable) {
        disk.failAfter(1, fault);
        store.write(List.of(put("a", "1")));
        store.sync();
        assertThat(disk.armed()).isTrue();

        assertThatThrownBy(() -> {
                    store.write(List.of(put("a", "2")));
                    store.sync();
                })
                .isExactlyInstanceOf(
                        fault == Fault.WRITE_REFUSED ? WriteRefusedException.class : StorageException.class);
        assertThat(disk.armed()).isFalse();
        assertThat(contents(store)).containsExactly(visible);
        disk.cutPower();
        assertThat(contents(disk.open())).containsExactly(durable);
    }
}
