package dev.cardea.lucene;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** A query made ready to run, without scores, on each segment of one state of the index. */
record Matches(Weight weight, List<LeafReaderContext> segments) {

    static Matches of(IndexSearcher searcher, Query query) throws IOException {
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
        return new Matches(weight, searcher.getIndexReader().leaves());
    }

    static boolean isLive(@Nullable Bits liveDocs, int doc) {
        return liveDocs == null || liveDocs.get(doc);
    }
}
