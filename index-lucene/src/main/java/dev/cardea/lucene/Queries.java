package dev.cardea.lucene;

import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import java.util.List;
import org.apache.lucene.document.DoubleField;
import org.apache.lucene.document.DoublePoint;
import org.apache.lucene.document.LatLonPoint;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.LevenshteinAutomata;

/** Turns a filter into a Lucene query. */
final class Queries {
    /** The automaton for a fuzzy term grows with it. Past this many code points, core tests every value instead. */
    private static final int MAX_FUZZY_LENGTH = 64;

    private Queries() {}

    static Query of(Filter filter) {
        if (filter instanceof Filter.Terms terms) {
            return terms(terms.field(), terms.values());
        } else if (filter instanceof Filter.And and) {
            return and.parts().isEmpty() ? new MatchAllDocsQuery() : combine(and.parts(), BooleanClause.Occur.FILTER);
        } else if (filter instanceof Filter.Or or) {
            return combine(or.parts(), BooleanClause.Occur.SHOULD);
        } else if (filter instanceof Filter.NumberRange range) {
            return numbers(range.field().name(), range.least(), range.most());
        } else if (filter instanceof Filter.KeywordRange range) {
            BytesRef most = range.most() == null ? null : new BytesRef(range.most());
            return new TermSpanQuery(range.field().name(), new BytesRef(range.least()), most);
        } else if (filter instanceof Filter.Prefix prefix) {
            return TermSpanQuery.startingWith(prefix.field().name(), prefix.prefix());
        } else if (filter instanceof Filter.Fuzzy fuzzy) {
            return fuzzy(fuzzy.field().name(), fuzzy.term(), fuzzy.edits());
        }
        Filter.Box box = (Filter.Box) filter;
        return LatLonPoint.newBoxQuery(box.field().name(), box.south(), box.north(), box.west(), box.east());
    }

    /** Both bounds are included. */
    static Query numbers(String field, double least, double most) {
        // Lucene orders -0.0 below 0.0, and adding zero turns the one into the other.
        return DoubleField.newRangeQuery(field, least + 0.0, most + 0.0);
    }

    private static Query combine(List<Filter> parts, BooleanClause.Occur occur) {
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        for (Filter part : parts) {
            all.add(of(part), occur);
        }
        return all.build();
    }

    private static Query terms(Field field, List<?> values) {
        if (field.kind() == Field.Kind.NUMBER) {
            return DoublePoint.newSetQuery(
                    field.name(),
                    values.stream().mapToDouble(value -> (Double) value + 0.0).toArray());
        }
        if (values.size() == 1) {
            return new TermQuery(new Term(field.name(), (String) values.get(0)));
        }
        return new TermInSetQuery(
                field.name(),
                values.stream().map(value -> new BytesRef((String) value)).toList());
    }

    /** Lucene's FuzzyQuery keeps only the best 50 terms. */
    private static Query fuzzy(String field, String term, int edits) {
        if (term.codePointCount(0, term.length()) > MAX_FUZZY_LENGTH) {
            return TermSpanQuery.startingWith(field, "");
        }
        return new AutomatonQuery(
                new Term(field, term), new LevenshteinAutomata(term, true).toAutomaton(edits), Integer.MAX_VALUE);
    }
}
