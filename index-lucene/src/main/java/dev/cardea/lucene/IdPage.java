package dev.cardea.lucene;

import com.carrotsearch.hppc.LongArrayList;
import dev.cardea.search.Hits;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** One page in id order. Each segment is in that order already, so it is read only as far as the page can reach. */
final class IdPage {

    private IdPage() {}

    static Hits read(Matches matches, @Nullable Hit after, int size) throws IOException {
        // One more than the page, to tell whether another follows.
        int wanted = size + 1;
        LongArrayList found = new LongArrayList(Math.min(wanted, 64));
        for (LeafReaderContext segment : matches.segments()) {
            LeafReader reader = segment.reader();
            int first = after == null ? 0 : Layout.firstDocAfter(reader, after.id());
            Scorer scorer = first < reader.maxDoc() ? matches.weight().scorer(segment) : null;
            if (scorer == null) {
                continue;
            }
            int before = found.size();
            long cutoff = before == wanted ? found.get(before - 1) : Long.MAX_VALUE;
            DocIdSetIterator docs = scorer.iterator();
            NumericDocValues ids = DocValues.getNumeric(reader, Layout.ID);
            Bits live = reader.getLiveDocs();
            for (int doc = docs.advance(first); doc != DocIdSetIterator.NO_MORE_DOCS; doc = docs.nextDoc()) {
                if (Matches.isLive(live, doc)) {
                    long id = Layout.idOf(ids, doc);
                    found.add(id);
                    if (id > cutoff || found.size() - before == wanted) {
                        break;
                    }
                }
            }
            if (before > 0) {
                Arrays.sort(found.buffer, 0, found.size());
                found.resize(Math.min(found.size(), wanted));
            }
        }
        long[] ids = Arrays.copyOf(found.buffer, Math.min(found.size(), size));
        return new Hits(ids, found.size() > size ? new Hit(null, ids[size - 1]) : null);
    }
}
