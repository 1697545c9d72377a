package dev.cardea.lucene;

import dev.cardea.search.Field;
import dev.cardea.search.ScoredHit;
import dev.cardea.search.Sort;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.document.DoubleField;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.SortedSetSelector;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** A scored search, for raw queries. */
record Ranking(Query query, List<Sort> sorts, int limit) {

    /** The query parses, but Lucene cannot run it. The index is well. */
    static final class Refused extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        Refused(String reason, Throwable cause) {
            super(reason, cause);
        }
    }

    List<ScoredHit> run(IndexSearcher searcher) throws IOException {
        try {
            return search(searcher);
        } catch (IndexSearcher.TooManyClauses e) {
            throw new Refused("The query has too many terms: " + e.getMessage(), e);
        } catch (FuzzyTermsEnum.FuzzyTermsException | TooComplexToDeterminizeException | StackOverflowError e) {
            throw new Refused("The query is too complex", e);
        } catch (RuntimeException e) {
            // Damage can surface as anything too, and only the checksums tell it from a fault of the query.
            OpenIndex.checkIntegrity(searcher.getIndexReader());
            throw new Refused("The query cannot be run: " + e.getMessage(), e);
        }
    }

    private List<ScoredHit> search(IndexSearcher searcher) throws IOException {
        List<SortField> order = new ArrayList<>();
        sorts.forEach(sort -> order.add(sortField(sort)));
        if (order.isEmpty()) {
            order.add(SortField.FIELD_SCORE);
        }
        order.add(Layout.byId());
        org.apache.lucene.search.Sort sort = new org.apache.lucene.search.Sort(order.toArray(SortField[]::new));
        // Lucene allocates for the whole limit at the outset.
        int most = limit > 1000 ? Math.max(1, Math.min(limit, searcher.count(query))) : limit;
        List<ScoredHit> hits = new ArrayList<>();
        for (ScoreDoc hit : searcher.search(query, most, sort, true).scoreDocs) {
            hits.add(new ScoredHit((Long) ((FieldDoc) hit).fields[order.size() - 1], hit.score));
        }
        return hits;
    }

    /** Documents without the field come first, in either direction. */
    private static SortField sortField(Sort sort) {
        String name = sort.field().name();
        boolean descending = sort.descending();
        SortField field;
        if (sort.field().kind() == Field.Kind.NUMBER) {
            field = DoubleField.newSortField(
                    name, descending, descending ? SortedNumericSelector.Type.MAX : SortedNumericSelector.Type.MIN);
            field.setMissingValue(descending ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        } else {
            field = KeywordField.newSortField(
                    name, descending, descending ? SortedSetSelector.Type.MAX : SortedSetSelector.Type.MIN);
            field.setMissingValue(descending ? SortField.STRING_LAST : SortField.STRING_FIRST);
        }
        return field;
    }
}
