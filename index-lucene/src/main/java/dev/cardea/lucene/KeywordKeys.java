package dev.cardea.lucene;

import dev.cardea.search.Sort;
import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.SortedSetSelector;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.DocIdSetBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A keyword's rank is twice its ordinal in the segment, which leaves the odd ranks for keywords that it lacks. Windows
 * come from the field's terms.
 */
final class KeywordKeys extends SortKeys {
    private final SortedSetDocValues dictionary;
    private final @Nullable Terms terms;

    KeywordKeys(LeafReader segment, Sort sort) throws IOException {
        super(segment, sort);
        dictionary = DocValues.getSortedSet(segment, field);
        terms = segment.terms(field);
    }

    @Override
    boolean isComplete() throws IOException {
        return terms != null && terms.getDocCount() == segment.maxDoc();
    }

    @Override
    boolean isSingleValued() throws IOException {
        return terms == null || terms.getSumDocFreq() == terms.getDocCount();
    }

    @Override
    Cursor cursor() throws IOException {
        SortedDocValues values = SortedSetSelector.wrap(
                DocValues.getSortedSet(segment, field),
                descending ? SortedSetSelector.Type.MAX : SortedSetSelector.Type.MIN);
        return doc -> values.advanceExact(doc) ? flip(2L * values.ordValue()) : MISSING;
    }

    @Override
    long rankOf(BytesRef value) throws IOException {
        long found = dictionary.lookupTerm(value);
        return found >= 0 ? 2 * found : 2 * ~found - 1;
    }

    @Override
    BytesRef valueAt(long rank) throws IOException {
        return BytesRef.deepCopyOf(dictionary.lookupOrd(rank / 2));
    }

    @Override
    long windowEnd(long from, long count) throws IOException {
        if (terms == null) {
            return Long.MAX_VALUE;
        }
        long lastRank = 2 * (dictionary.getValueCount() - 1);
        long start = Math.max(from, descending ? ~lastRank : 0);
        long end = start + 2 * (count * dictionary.getValueCount() / terms.getSumDocFreq()) + 1;
        return end >= (descending ? ~0 : lastRank) ? Long.MAX_VALUE : end;
    }

    @Override
    void addDocs(long leastRank, long mostRank, DocIdSetBuilder docs) throws IOException {
        long first = (Math.max(leastRank, 0) + 1) / 2;
        long last = Math.min(mostRank >> 1, dictionary.getValueCount() - 1);
        if (terms == null || first > last) {
            return;
        }
        TermsEnum walk = terms.iterator();
        walk.seekCeil(dictionary.lookupOrd(first));
        PostingsEnum postings = null;
        for (long ordinal = first; ordinal <= last; ordinal++) {
            postings = walk.postings(postings, PostingsEnum.NONE);
            docs.add(postings);
            walk.next();
        }
    }
}
