package dev.cardea.lucene;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ReferenceManager;
import org.apache.lucene.search.Sort;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An open Lucene index and its current searcher. The writer is opened by the first change, as a query needs none. */
final class OpenIndex extends ReferenceManager<IndexSearcher> {
    private static final String WATERMARK = "watermark";

    /** A small search costs one seek for each segment, so they are kept fewer than Lucene's default of 10. */
    private static final int SEGMENTS_PER_TIER = 3;

    private final Directory directory;
    private @Nullable IndexWriter writer;
    private OptionalLong watermark = OptionalLong.empty();
    private volatile boolean failed;

    private OpenIndex(Directory directory) {
        this.directory = directory;
    }

    /** An empty index in an empty folder, or in memory. */
    static OpenIndex create(@Nullable Path folder) throws IOException {
        OpenIndex index = new OpenIndex(folder == null ? new ByteBuffersDirectory() : map(folder));
        try {
            IndexWriter writer = index.writer(IndexWriterConfig.OpenMode.CREATE);
            writer.commit();
            index.current = searcher(DirectoryReader.open(writer));
            return index;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(index.writer, index.directory);
            throw e;
        }
    }

    /** Opens the last commit and checks every byte of it, because a search over damage could silently miss hits. */
    static OpenIndex verify(Path folder) throws IOException {
        OpenIndex index = new OpenIndex(map(folder));
        DirectoryReader reader = null;
        try {
            reader = DirectoryReader.open(index.directory);
            checkIntegrity(reader);
            String watermark = reader.getIndexCommit().getUserData().get(WATERMARK);
            if (watermark != null) {
                index.watermark = OptionalLong.of(Long.parseLong(watermark));
            }
            index.current = searcher(reader);
            return index;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(reader, index.directory);
            throw e;
        }
    }

    static void checkIntegrity(IndexReader reader) throws IOException {
        for (LeafReaderContext segment : reader.leaves()) {
            segment.reader().checkIntegrity();
        }
    }

    OptionalLong watermark() {
        return watermark;
    }

    void fail() {
        failed = true;
    }

    boolean hasFailed() {
        return failed;
    }

    /** Whether nothing has failed and the last commit's files are still there. */
    boolean isSound() {
        try {
            return !failed
                    && Set.of(directory.listAll())
                            .containsAll(
                                    SegmentInfos.readLatestCommit(directory).files(true));
        } catch (IOException e) {
            return false;
        }
    }

    void write(List<dev.cardea.search.Document> documents, long[] removedIds) throws IOException {
        IndexWriter changes = writer(IndexWriterConfig.OpenMode.APPEND);
        for (dev.cardea.search.Document document : documents) {
            changes.updateDocument(Layout.idTerm(document.id()), Layout.fieldsOf(document));
        }
        changes.deleteDocuments(
                Arrays.stream(removedIds).mapToObj(Layout::idTerm).toArray(Term[]::new));
    }

    void commit(long reached) throws IOException {
        IndexWriter changes = writer(IndexWriterConfig.OpenMode.APPEND);
        changes.setLiveCommitData(Map.of(WATERMARK, Long.toString(reached)).entrySet());
        changes.commit();
        watermark = OptionalLong.of(reached);
    }

    @Override
    protected @Nullable IndexSearcher refreshIfNeeded(IndexSearcher old) throws IOException {
        DirectoryReader newer =
                writer == null ? null : DirectoryReader.openIfChanged((DirectoryReader) old.getIndexReader(), writer);
        return newer == null ? null : searcher(newer);
    }

    @Override
    protected boolean tryIncRef(IndexSearcher searcher) {
        return searcher.getIndexReader().tryIncRef();
    }

    @Override
    protected void decRef(IndexSearcher searcher) throws IOException {
        searcher.getIndexReader().decRef();
    }

    @Override
    protected int getRefCount(IndexSearcher searcher) {
        return searcher.getIndexReader().getRefCount();
    }

    /** Drops what was written after the last commit. Running searches keep their files until they end. */
    @Override
    protected void afterClose() throws IOException {
        IOUtils.close(writer, directory);
    }

    private IndexWriter writer(IndexWriterConfig.OpenMode mode) throws IOException {
        if (writer == null) {
            writer = new IndexWriter(
                    directory,
                    new IndexWriterConfig(new Words())
                            .setOpenMode(mode)
                            .setCommitOnClose(false)
                            .setIndexSort(new Sort(Layout.byId()))
                            .setMergePolicy(new TieredMergePolicy().setSegmentsPerTier(SEGMENTS_PER_TIER))
                            .setMergeScheduler(new QuietMerges()));
        }
        return writer;
    }

    /** Mapped, because an interrupt would close a file that is read through a channel. */
    private static Directory map(Path folder) throws IOException {
        return new MMapDirectory(folder);
    }

    private static IndexSearcher searcher(DirectoryReader reader) {
        IndexSearcher searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        return searcher;
    }

    /** Merges on daemon threads. A failed merge closes the writer, so the next change reports it. */
    private static final class QuietMerges extends ConcurrentMergeScheduler {
        @Override
        protected void handleMergeException(Throwable failure) {
            LoggerFactory.getLogger(OpenIndex.class).debug("A merge failed", failure);
        }
    }
}
