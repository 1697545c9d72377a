package dev.cardea.lucene;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.cardea.search.Document;
import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import dev.cardea.search.Hits;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.ScoredHit;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchUnavailableException;
import dev.cardea.search.Sort;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An index's life: missing, open, or failed. A failure may have cost the writes since the last checkpoint, so every
 * call then reports the index lost until {@link #watermark} has checked what the folder still holds.
 */
final class LuceneIndex implements SearchIndex {
    private static final Logger LOG = LoggerFactory.getLogger(LuceneIndex.class);

    private final String name;
    private final @Nullable Path folder;
    private final List<Field> fields;
    private volatile @Nullable OpenIndex open;
    private boolean closed;

    /** With no folder, the index lives in memory. */
    LuceneIndex(String name, @Nullable Path folder, List<Field> fields) {
        this.name = name;
        this.folder = folder;
        this.fields = fields;
    }

    @Override
    public synchronized OptionalLong watermark() {
        OpenIndex index = open;
        if (index != null && !index.isSound()) {
            release();
        }
        try {
            return opened().watermark();
        } catch (IndexLostException e) {
            LOG.debug("No watermark", e);
            return OptionalLong.empty();
        }
    }

    @Override
    public synchronized void create() {
        requireUnclosed();
        drop();
        try {
            open = OpenIndex.create(folder);
        } catch (IOException e) {
            throw unavailable("created", e);
        }
    }

    @Override
    public void write(List<Document> documents, long[] removedIds, long version) {
        change(index -> index.write(documents, removedIds));
    }

    @Override
    public void refresh() {
        change(OpenIndex::maybeRefreshBlocking);
    }

    @Override
    public void checkpoint(long watermark) {
        change(index -> index.commit(watermark));
    }

    @Override
    public Hits search(Filter filter, @Nullable Sort sort, Hits.@Nullable Position after, int size) {
        Query query = Queries.of(filter);
        return read(searcher -> sort == null
                ? IdPage.read(Matches.of(searcher, query), (Hit) after, size)
                : new SortedPage(Matches.of(searcher, query), filter, sort, (Hit) after, size).read());
    }

    @Override
    public List<ScoredHit> rank(String query, List<Sort> sorts, int limit) {
        Ranking ranking = new Ranking(new ClassicSyntax(fields).read(query), sorts, limit);
        return read(ranking::run);
    }

    @Override
    public synchronized void drop() {
        release();
        try {
            if (folder != null && Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw unavailable("deleted", e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        release();
    }

    private <T> T read(Reading<T> reading) {
        OpenIndex index = usable();
        try {
            IndexSearcher searcher = index.acquire();
            try {
                return reading.from(searcher);
            } finally {
                index.release(searcher);
            }
        } catch (Ranking.Refused e) {
            throw e;
        } catch (IndexSearcher.TooManyClauses e) {
            throw new IllegalArgumentException("The query has too many terms: " + e.getMessage(), e);
        } catch (IOException | RuntimeException | InternalError e) {
            // Reads do not verify checksums, so damage can surface as anything. A truncated mapping is an
            // InternalError.
            index.fail();
            throw lost(e);
        }
    }

    private void change(IOConsumer<OpenIndex> change) {
        OpenIndex index = usable();
        try {
            change.accept(index);
        } catch (IOException | RuntimeException | InternalError e) {
            index.fail();
            throw lost(e);
        }
    }

    private OpenIndex usable() {
        OpenIndex index = open;
        if (index == null) {
            index = opened();
        }
        if (index.hasFailed()) {
            throw lost(null);
        }
        return index;
    }

    private synchronized OpenIndex opened() {
        requireUnclosed();
        OpenIndex index = open;
        if (index == null) {
            if (folder == null || !Files.isDirectory(folder)) {
                throw lost(null);
            }
            try {
                index = OpenIndex.verify(folder);
            } catch (ClosedByInterruptException e) {
                throw unavailable("opened", e);
            } catch (IOException | RuntimeException e) {
                throw lost(e);
            }
            open = index;
        }
        return index;
    }

    private void release() {
        OpenIndex index = open;
        open = null;
        IOUtils.closeWhileHandlingException(index);
    }

    private void requireUnclosed() {
        if (closed) {
            throw new SearchUnavailableException("The Lucene index " + where() + " is closed", null);
        }
    }

    private IndexLostException lost(@Nullable Throwable cause) {
        return new IndexLostException(
                "The Lucene index " + where() + " is missing or damaged" + (cause == null ? "" : ": " + cause), cause);
    }

    private SearchUnavailableException unavailable(String verb, IOException cause) {
        return new SearchUnavailableException(
                "The Lucene index " + where() + " cannot be " + verb + ": " + cause, cause);
    }

    private String where() {
        return folder == null ? name : folder.toString();
    }

    private interface Reading<T> {
        T from(IndexSearcher searcher) throws IOException;
    }
}
