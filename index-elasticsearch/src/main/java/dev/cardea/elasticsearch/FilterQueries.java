package dev.cardea.elasticsearch;

import com.google.common.base.Utf8;
import dev.cardea.search.Filter;
import java.util.List;
import java.util.function.BiConsumer;
import org.elasticsearch.common.unit.Fuzziness;
import org.elasticsearch.index.query.BoolQueryBuilder;
import org.elasticsearch.index.query.MatchNoneQueryBuilder;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.index.query.QueryBuilders;

/** Turns filters into queries. Where a filter is more than the server takes, the query matches more. */
final class FilterQueries {
    /** Lucene refuses a prefix of about 1,000 bytes. */
    private static final int MAX_PREFIX_CODE_POINTS = 240;

    /** The automaton for a longer term may be refused as too complex. */
    private static final int MAX_FUZZY_BYTES = 255;

    private FilterQueries() {}

    static QueryBuilder unscored(Filter filter) {
        return QueryBuilders.constantScoreQuery(of(filter));
    }

    private static QueryBuilder of(Filter filter) {
        if (filter instanceof Filter.And and) {
            return combine(and.parts(), BoolQueryBuilder::filter);
        } else if (filter instanceof Filter.Or or) {
            // A bool without clauses matches everything.
            return or.parts().isEmpty() ? new MatchNoneQueryBuilder() : combine(or.parts(), BoolQueryBuilder::should);

        } else if (filter instanceof Filter.Terms terms) {
            return PortableQueries.terms(terms.field().name(), terms.values());
        } else if (filter instanceof Filter.NumberRange range) {
            return PortableQueries.range(range.field().name())
                    .gte(range.least())
                    .lte(range.most());
        } else if (filter instanceof Filter.KeywordRange range) {
            return PortableQueries.range(range.field().name())
                    .gte(range.least())
                    .lte(range.most());
        } else if (filter instanceof Filter.Prefix prefix) {
            int[] start =
                    prefix.prefix().codePoints().limit(MAX_PREFIX_CODE_POINTS).toArray();
            return QueryBuilders.prefixQuery(prefix.field().name(), new String(start, 0, start.length));
        } else if (filter instanceof Filter.Fuzzy fuzzy) {
            return fuzzy(fuzzy);
        }
        return PortableQueries.box((Filter.Box) filter);
    }

    private static QueryBuilder combine(List<Filter> parts, BiConsumer<BoolQueryBuilder, QueryBuilder> add) {
        BoolQueryBuilder bool = QueryBuilders.boolQuery();
        parts.forEach(part -> add.accept(bool, of(part)));
        return bool;
    }

    private static QueryBuilder fuzzy(Filter.Fuzzy fuzzy) {
        if (fuzzy.term().isEmpty()) {
            // Lucene's automaton for the empty term misses some of its neighbours.
            return QueryBuilders.regexpQuery(fuzzy.field().name(), ".{0," + fuzzy.edits() + "}");
        }
        if (Utf8.encodedLength(fuzzy.term()) > MAX_FUZZY_BYTES) {
            return QueryBuilders.existsQuery(fuzzy.field().name());
        }
        return QueryBuilders.fuzzyQuery(fuzzy.field().name(), fuzzy.term())
                .fuzziness(Fuzziness.fromEdits(fuzzy.edits()))
                .transpositions(true)
                // The default keeps only the 50 nearest terms.
                .rewrite("constant_score");
    }
}
