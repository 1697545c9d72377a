package dev.cardea.elasticsearch;

import static dev.cardea.elasticsearch.Backends.fill;
import static dev.cardea.elasticsearch.Backends.ids;
import static dev.cardea.search.SearchSamples.FIELDS;
import static dev.cardea.search.SearchSamples.KEYWORD;
import static dev.cardea.search.SearchSamples.document;
import static dev.cardea.search.SearchSamples.terms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.cardea.elasticsearch.FaultProxy.Fault;
import dev.cardea.search.Document;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchUnavailableException;
import dev.cardea.testing.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What passes over the wire, and what happens when that goes wrong. */
final class FaultsTest {
    private final ElasticsearchServer server = ElasticsearchServer.shared();
    private final FaultProxy proxy = new FaultProxy(server);
    private final SearchBackend backend = open(proxy.address(), 30_000);
    private final SearchIndex index = backend.index("a", FIELDS);

    @BeforeEach
    void createIndex() {
        assertThat(proxy.takeRequests()).as("opening sends nothing").isEmpty();
        fill(index);
        proxy.takeRequests();
    }

    @AfterEach
    void clean() {
        backend.close();
        proxy.close();
        server.deleteIndexes("faults");
    }

    @ParameterizedTest
    @EnumSource(names = {"DOWN", "TOO_MANY_REQUESTS", "UNAVAILABLE"})
    void everyCallFailsAtOnceDuringAnOutageAndWorksAfterIt(Fault fault) {
        List<Runnable> calls = List.of(
                index::watermark,
                index::create,
                index::refresh,
                index::drop,
                () -> index.checkpoint(2),
                () -> ids(index),
                () -> index.rank("k1:a", List.of(), 1),
                () -> index.write(List.of(), new long[] {1}, 2));
        proxy.set(fault);
        calls.forEach(this::assertUnavailable);
        assertThat(proxy.takeRequests()).hasSameSizeAs(calls);

        proxy.set(Fault.NONE);
        assertThat(index.watermark()).hasValue(1);
        assertThat(ids(index)).containsExactly(1);
    }

    @Test
    void aFailedItemFailsTheWriteWhichCanBeRepeated() {
        Runnable write =
                () -> index.write(List.of(document(2, KEYWORD, "b"), document(3, KEYWORD, "c")), new long[] {1}, 2);
        proxy.set(Fault.FAILED_ITEMS);
        assertThatThrownBy(write::run)
                .isInstanceOf(SearchUnavailableException.class)
                .hasMessageContaining("the queue is full");
        index.refresh();
        assertThat(ids(index)).containsExactly(1, 2);

        proxy.set(Fault.NONE);
        write.run();
        index.refresh();
        assertThat(ids(index)).containsExactly(2, 3);
    }

    @Test
    void partOfAnAnswerIsNoAnswer() {
        proxy.set(Fault.FAILED_SHARDS);
        assertUnavailable(() -> ids(index));
        assertUnavailable(() -> index.rank("k1:first", List.of(), 1));
        assertUnavailable(index::refresh);

        proxy.set(Fault.TIMED_OUT);
        assertUnavailable(() -> ids(index));
    }

    @Test
    void aWriteThatTimesOutAndArrivesLateChangesNothing() {
        proxy.set(Fault.SLOW);
        List<FaultProxy.Request> held = new ArrayList<>();
        try (SearchBackend impatient = open(proxy.address(), 100)) {
            // It may even give up before it has sent anything.
            Await.until("the write is on its way", () -> {
                assertUnavailable(() -> impatient
                        .index("a", FIELDS)
                        .write(List.of(document(1, KEYWORD, "late"), document(2, KEYWORD, "late")), new long[] {3}, 2));
                return held.addAll(proxy.takeRequests());
            });
        }
        try (SearchBackend direct = open(server.address(), 30_000)) {
            SearchIndex same = direct.index("a", FIELDS);
            same.write(List.of(document(1, KEYWORD, "new"), document(3, KEYWORD, "new")), new long[] {2}, 3);

            FaultProxy.Request late = held.get(0);
            assertThat(server.send(late.method(), late.path(), late.body())).contains("version_conflict");
            same.refresh();
            assertThat(same.search(terms(KEYWORD, "new"), null, null, 10).ids()).containsExactly(1, 3);
            assertThat(ids(same)).containsExactly(1, 3);
        }
    }

    @Test
    void anInterruptEndsTheWaitForASlowServer() throws Exception {
        proxy.set(Fault.SLOW);
        FutureTask<Boolean> search = new FutureTask<>(() -> {
            assertThatThrownBy(() -> ids(index))
                    .isInstanceOf(SearchUnavailableException.class)
                    .hasMessageContaining("interrupt");
            return Thread.currentThread().isInterrupted();
        });
        Thread thread = new Thread(search);
        thread.start();
        Await.until("the search is held", () -> !proxy.takeRequests().isEmpty() || search.isDone());
        thread.interrupt();

        assertThat(search.get()).isTrue();
        proxy.set(Fault.NONE);
        assertThat(ids(index)).containsExactly(1);
    }

    @Test
    void hostsTakeTurnsAndOneThatFailsIsPassedOver() {
        try (FaultProxy second = new FaultProxy(server);
                SearchBackend both = open(proxy.address() + ", " + second.address(), 30_000)) {
            SearchIndex same = both.index("a", FIELDS);
            assertThat(List.of(ids(same), ids(same))).containsOnly(new long[] {1});
            assertThat(proxy.takeRequests()).hasSize(1);
            assertThat(second.takeRequests()).hasSize(1);

            proxy.set(Fault.DOWN);
            assertThat(List.of(ids(same), ids(same), ids(same), ids(same))).containsOnly(new long[] {1});
            assertThat(proxy.takeRequests()).hasSize(1);
        }
    }

    @Test
    void aSearchIsOneRequestThatReturnsOnlyIds() {
        assertThat(index.search(terms(KEYWORD, "first"), null, null, 10).next()).isNull();

        FaultProxy.Request search = Iterables.getOnlyElement(proxy.takeRequests());
        assertThat(server.send(search.method(), search.path(), search.body()))
                .isEqualTo("{\"timed_out\":false,\"_shards\":{\"failed\":0},\"hits\":{\"hits\":[{\"sort\":[1]}]}}");
    }

    @Test
    void aLargeWriteIsSentInParts() {
        List<Document> documents = LongStream.rangeClosed(1, 700)
                .mapToObj(id -> document(id, KEYWORD, "k".repeat(8000)))
                .toList();
        index.write(documents, new long[0], 2);

        assertThat(proxy.takeRequests()).hasSize(2);
        index.refresh();
        assertThat(ids(index)).hasSize(700);
    }

    @Test
    void itsThreadsAreDaemonsAndEndWithIt() {
        List<Thread> threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("cardea-elasticsearch"))
                .toList();
        assertThat(threads).isNotEmpty().allMatch(Thread::isDaemon);

        backend.close();
        Await.until("they have ended", () -> threads.stream().noneMatch(Thread::isAlive));
        assertUnavailable(() -> ids(index));
    }

    private static SearchBackend open(String hosts, int timeoutMillis) {
        return Backends.open(
                hosts, "index-name", "faults", "elasticsearch.socket-timeout", String.valueOf(timeoutMillis));
    }

    private void assertUnavailable(Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOf(SearchUnavailableException.class)
                .message()
                .contains(proxy.address())
                .hasLineCount(1);
    }
}
